//! The images of a set of cells under a board's symmetries, by a look-up for each byte.

use crate::base::Bits;
use crate::shape::Symmetry;

/// So many images are found at once, in the lanes of a vector.
pub(super) const GROUP: usize = 4;

type Group<const WORDS: usize> = [Bits<WORDS>; GROUP];

pub(super) struct Images<const WORDS: usize> {
    /// For each group of symmetries and each byte of a set, the images of what that byte can hold.
    groups: Vec<Vec<[Group<WORDS>; 256]>>,
    symmetries: Vec<Symmetry>,
}

impl<const WORDS: usize> Images<WORDS> {
    /// The first symmetry must be the identity.
    pub fn new(mut symmetries: Vec<Symmetry>) -> Self {
        if symmetries.len() == 1 {
            return Images { groups: Vec::new(), symmetries };
        }
        symmetries.resize(symmetries.len().next_multiple_of(GROUP), symmetries[1].clone());
        let of_byte = |group: &[Symmetry], byte: usize| {
            let mut table = [[Bits::EMPTY; GROUP]; 256];
            for held in 1..256usize {
                let cell = 8 * byte + held.trailing_zeros() as usize;
                let image = |lane: usize| group[lane].get(cell).map_or(Bits::EMPTY, |&own| Bits::only(own.into()));
                table[held] = std::array::from_fn(|lane| table[held & (held - 1)][lane] | image(lane));
            }
            table
        };
        let bytes = symmetries[0].len().div_ceil(8);
        let groups = symmetries.chunks(GROUP).map(|group| (0..bytes).map(|byte| of_byte(group, byte)).collect());
        Images { groups: groups.collect(), symmetries }
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(|group| size_of_val(&group[..])).sum()
    }

    /// How many calls of `of` give all the images. It is 0 for a board without symmetry.
    #[inline(always)]
    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    #[inline(always)]
    pub fn of(&self, group: usize, cells: Bits<WORDS>) -> Group<WORDS> {
        let mut images = [Bits::EMPTY; GROUP];
        for (byte, table) in self.groups[group].iter().enumerate().take(8 * WORDS) {
            let more = &table[usize::from((cells.0[byte / 8] >> (8 * (byte % 8))) as u8)];
            for lane in 0..GROUP {
                images[lane] |= more[lane];
            }
        }
        images
    }

    pub fn symmetry(&self, group: usize, lane: usize) -> &Symmetry {
        &self.symmetries[GROUP * group + lane]
    }
}

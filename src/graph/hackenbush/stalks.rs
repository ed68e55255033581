//! The values of a stalk cut at each of its edges.

/// Numbers by their bits, lowest first, so that all of them can be xored with a mask or raised by 1 in one pass.
struct Trie {
    /// The children of each node, 0 for none, and its parent. The root is node 0.
    nodes: Vec<([u32; 2], u32)>,
    /// What every number is still to be xored with.
    mask: u32,
    bits: u32,
}

impl Trie {
    fn side_of_zero(&self, bit: u32) -> usize {
        (self.mask >> bit & 1) as usize
    }

    /// Returns the leaf.
    fn insert_zero(&mut self) -> u32 {
        (0..self.bits).fold(0, |node, bit| {
            let (side, new) = (self.side_of_zero(bit), self.nodes.len() as u32);
            if self.nodes[node as usize].0[side] == 0 {
                self.nodes[node as usize].0[side] = new;
                self.nodes.push(([0, 0], node));
            }
            self.nodes[node as usize].0[side]
        })
    }

    fn increment(&mut self) {
        let mut node = 0;
        for bit in 0..self.bits {
            self.nodes[node].0.swap(0, 1);
            node = self.nodes[node].0[self.side_of_zero(bit)] as usize;
            if node == 0 {
                return;
            }
        }
    }

    fn number(&self, leaf: u32) -> u32 {
        let climb = |(node, number): (u32, u32), _| {
            let parent = self.nodes[node as usize].1;
            (parent, 2 * number + u32::from(self.nodes[parent as usize].0[1] == node))
        };
        (0..self.bits).fold((leaf, 0), climb).1 ^ self.mask
    }
}

/// For each j from 0 on, the value of a path of j edges from the ground, with the next of the pieces at the top of each.
pub(super) fn stalks(pieces: impl DoubleEndedIterator<Item = u32> + Clone) -> Vec<u32> {
    let most: u32 = pieces.clone().map(|piece| piece + 1).sum();
    let mut trie = Trie { nodes: vec![([0, 0], 0)], mask: 0, bits: u32::BITS - most.leading_zeros() };
    let grow = |piece: u32| {
        let leaf = trie.insert_zero();
        trie.mask ^= piece;
        trie.increment();
        leaf
    };
    let leaves: Vec<u32> = pieces.rev().map(grow).collect();
    [0].into_iter().chain(leaves.into_iter().rev().map(|leaf| trie.number(leaf))).collect()
}

//! Nim products, and counts of tuples of heaps.

#[cfg(feature = "cli")]
use crate::common::command::run;
use crate::common::*;
use sprague::{Integer, Nimber, Region};

#[test]
fn the_nim_product_is_the_least_value_that_a_field_allows() {
    let mut table = vec![vec![0u64; 40]; 40];
    for (x, y) in (0..40).flat_map(|x| (0..40).map(move |y| (x, y))) {
        let corners = (0..x).flat_map(|a| (0..y).map(move |b| (a, b)));
        let seen: std::collections::HashSet<u64> =
            corners.map(|(a, b)| table[a][b] ^ table[a][y] ^ table[x][b]).collect();
        table[x][y] = (0..).find(|value| !seen.contains(value)).unwrap();
        assert_eq!(Nimber::from(x as u64) * Nimber::from(y as u64), table[x][y].into());
    }
}

#[test]
fn nimbers_of_any_size_are_a_field() {
    for_seeds(200, |rng| {
        let [a, b, c] =
            [(); 3].map(|()| Nimber::try_from(Integer::from(rng.u128(..) >> rng.u8(..128)) * 3 + 1).unwrap());
        assert_eq!(a.clone() * (b.clone() ^ c.clone()), (a.clone() * b.clone()) ^ (c.clone() * a.clone()));
        assert_eq!((a.clone() * b.clone()) * c.clone(), a.clone() * (b * c));
        assert_eq!(a.inverse().unwrap() * a, 1.into());
    });
    assert_eq!(Nimber::from(0).inverse(), None);
}

#[test]
fn the_language_has_the_nim_product() {
    let mut solver = solver("game g(n):\n    g(nim_product(n, k)) for k in [2, 3] if nim_product(n, k) < n");
    assert_eq!(solver.number("nim_product(2 ** 64, 2 ** 64)").unwrap(), solver.number("3 * 2 ** 63").unwrap());
    assert_eq!(solver.number("nim_product([2, 2, 2])").unwrap(), 1.into());
    assert!(solver.number("nim_product(-1, 2)").is_err());
    assert_eq!(values(&solver.table(&Region::new("g(n)").upto(5000)).unwrap())[..4], [0, 0, 1, 2].map(Some));
}

#[test]
fn tuples_match_a_count_of_each_sum() {
    for_seeds(40, |rng| {
        let (code, last, modulus) = (random_octal(rng), rng.u32(1..12), rng.u64(1..50));
        let (mut solver, heap) = (solver(""), |name| format!("octal({name}, \"{code}\")"));
        let sums = Region::new(&*joined(["a", "b", "c"].map(heap), " + ")).upto(last);
        let expected = solver.count(&sums, Some("a != 2 and b != 2 and c != 2"), None).unwrap();
        let mut count =
            |modulus| solver.count_tuples(&Region::new(&*heap("n")).upto(last), Some("n != 2"), 3, modulus).unwrap();
        let (exact, reduced) = (count(None), count(Some(modulus.into())));
        assert_eq!((&exact.losing, &exact.winning), (&expected.losing, &expected.winning));
        let remainder = |count: Integer| Integer::from(count.to_u64().unwrap() % modulus);
        assert_eq!((reduced.losing, reduced.winning), (remainder(exact.losing), exact.winning.map(remainder)));
    });
}

#[cfg(feature = "cli")]
#[test]
fn huge_numbers_of_heaps_need_a_modulus() {
    // Any K - 1 heaps below 4 leave one choice for the last, and 4^(K - 1) is 4 mod 12.
    assert_eq!(run("count 'nim(n)' --upto 3 --heaps 1e18 --mod 12 --json").json()["losing"], "4");
    assert_eq!(
        run("count 'bash(n, 1)' --upto '2e18 - 1' --heaps 2 --json").json()["losing"],
        format!("2{}", "0".repeat(36))
    );
    run("count 'nim(n)' --upto 3 --heaps 1e18").fails(3, "--mod");
    run("count 'nim(n)' --heaps 2 --mod 0").fails(2, "modulus");
}

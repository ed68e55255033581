//! Writing one column of numbers as a combination of others, with small whole coefficients.

pub(crate) const PRIME: i64 = (1 << 31) - 1;
const LARGEST_COEFFICIENT: i64 = 1 << 16;

pub(crate) fn inverse(number: i64) -> i64 {
    let step =
        |power: i64, bit: u32| power * power % PRIME * if (PRIME - 2) >> bit & 1 == 1 { number } else { 1 } % PRIME;
    (0..31).rev().fold(1, step)
}

/// The elimination runs modulo a prime, and its result is then checked exactly. Earlier columns are preferred.
pub(crate) fn combination(columns: &[Vec<i64>], target: &[i64]) -> Option<Vec<i64>> {
    let row = |at: usize| columns.iter().map(move |column| column[at]).chain([target[at]]).map(|x| x.rem_euclid(PRIME));
    let mut rows: Vec<Vec<i64>> = (0..target.len()).map(|at| row(at).collect()).collect();
    let mut pivots = Vec::new();
    for column in 0..columns.len() {
        let rank = pivots.len();
        let Some(found) = (rank..rows.len()).find(|&at| rows[at][column] != 0) else { continue };
        rows.swap(rank, found);
        let scale = inverse(rows[rank][column]);
        let pivot: Vec<i64> = rows[rank].iter().map(|entry| entry * scale % PRIME).collect();
        for row in &mut rows {
            let factor = PRIME - row[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, own)| *entry = (*entry + factor * own) % PRIME);
        }
        rows[rank] = pivot;
        pivots.push(column);
    }
    let mut coefficients = vec![0; columns.len()];
    for (row, column) in rows.iter().zip(pivots) {
        let signed = (row[columns.len()] + PRIME / 2) % PRIME - PRIME / 2;
        coefficients[column] = Some(signed).filter(|signed| signed.abs() <= LARGEST_COEFFICIENT)?;
    }
    let sum = |at: usize| columns.iter().zip(&coefficients).map(|(column, factor)| column[at] * factor).sum::<i64>();
    (0..target.len()).all(|at| sum(at) == target[at]).then_some(coefficients)
}

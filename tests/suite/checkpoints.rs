//! Runs that stop and go on, and files that must be left alone.

use std::fs;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use crate::common::command::Folder;
use crate::common::*;
use sprague::{ErrorKind, Region};

fn saved_table(case: &Case, path: &Path) -> sprague::Result<Values> {
    let mut solver = solver(&case.rule).with_checkpoint(path)?;
    let table = solver.table(&case.region())?;
    assert!(!solver.has_idle_checkpoint(), "{case}");
    Ok(values(&table))
}

fn two_heaps(head: &str, lines: &[&str], rows: i64) -> Case {
    Case { rule: game(head, lines), position: "g(a, b)".to_owned(), ranges: vec![("a", 0, rows), ("b", 0, 600)] }
}

#[test]
fn every_kernel_goes_on_from_its_file() {
    let cases = [
        Case::heap(&game("g(n) where n >= 1", &["g(i) + g(n - i) for 1 <= i < n if 2 * i != n"]), 12_000),
        Case::heap(&game("g(n)", &["g(n - k) for k in [2, 500, 7001]"]), 12_000),
        Case::heap(&game("g(n) where n % 7 != 3", &["g(n - k) for 1 <= k <= n / 2"]), 200_000),
        Case::heap(&game("g(n)", &["g(n - k * k) for 1 <= k <= isqrt(n)"]), 12_000),
        Case::heap(&game("g(n) where n != 9", &["g(n - k) for 1 <= k <= n if (n ^ k) % 11 != 0"]), 2000),
        two_heaps("g(a, b) where a != b", &["g(a - k, b - k) for 2 <= k <= a", "g(a, y) for 0 <= y < b"], 40),
        two_heaps("g(a, b)", &["g(a - 1, b + a)", "g(a, b - k) for 1 <= k <= b / 2"], 20),
    ];
    for mut case in cases {
        let (folder, expected, last) = (Folder::new(), values(&case.table().unwrap()), case.ranges[0].2);
        let mut sizes = Vec::new();
        for end in [last / 7, last / 2, last, last / 3] {
            case.ranges[0].2 = end;
            let found = saved_table(&case, &folder.path("saved")).unwrap();
            assert_same(&found, &expected[..case.points().len()], &case.to_string());
            sizes.push(fs::metadata(folder.path("saved")).unwrap().len());
        }
        assert!(sizes[0] < sizes[1] && sizes[1] < sizes[2] && sizes[2] == sizes[3], "{case}\n{sizes:?}");
    }
}

const HALF: &str = "game g(n):\n    g(n - k) for 1 <= k <= n / 2\n";

fn half_values(last: usize) -> Values {
    brute_force(last, |n, values, seen| (1..=n / 2).for_each(|k| seen.add(values[n - k])))
}

#[track_caller]
fn assert_refused(case: &Case, content: &[u8]) {
    let folder = Folder::with("saved", content);
    assert_eq!(saved_table(case, &folder.path("saved")).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(fs::read(folder.path("saved")).unwrap(), content);
}

/// The first 101 values of [`HALF`]. Never write it again: it stands for the files that users have.
const VERSION_1: &[u8] = include_bytes!("fixtures/half-v1.table");

#[test]
fn a_file_of_version_1_always_opens() {
    let folder = Folder::with("saved", VERSION_1);
    assert_same(&saved_table(&Case::heap(HALF, 300), &folder.path("saved")).unwrap(), &half_values(300), HALF);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_unchanged() {
    let case = Case::heap(HALF, 300);
    for at in 0..VERSION_1.len() {
        let mut damaged = VERSION_1.to_vec();
        damaged[at] ^= 1 << (at % 8);
        assert_refused(&case, &damaged);
        assert_refused(&case, &VERSION_1[..at.max(1)]);
    }
    assert_refused(&case, b"notes that are no table\n");
    assert_refused(&Case::heap(&HALF.replace("/ 2", "/ 3"), 300), VERSION_1);
}

#[test]
fn a_changed_helper_or_width_is_another_table() {
    let with = |most: u8| Case::heap(&format!("let most(n) = n / {most}\n{}", HALF.replace("n / 2", "most(n)")), 50);
    let nim = two_heaps("g(a, b)", &["g(x, b) for 0 <= x < a", "g(a, y) for 0 <= y < b"], 3);
    let narrower = Case { ranges: vec![("a", 0, 3), ("b", 0, 599)], rule: nim.rule.clone(), position: "g".into() };
    for (first, second) in [(with(2), with(3)), (nim, narrower)] {
        let folder = Folder::new();
        saved_table(&first, &folder.path("saved")).unwrap();
        assert_refused(&second, &fs::read(folder.path("saved")).unwrap());
    }
}

#[test]
fn what_a_torn_write_left_after_the_mark_is_dropped() {
    let folder = Folder::with("saved", [VERSION_1, &[0xAB; 5000]].concat());
    for last in [200, 300] {
        assert_same(
            &saved_table(&Case::heap(HALF, last as i64), &folder.path("saved")).unwrap(),
            &half_values(last),
            "",
        );
    }
}

#[cfg(all(unix, feature = "cli"))]
#[test]
fn a_full_disk_keeps_what_was_saved() {
    let folder = Folder::with("saved", VERSION_1);
    fs::write(folder.path("g.game"), HALF).unwrap();
    folder
        .shell("trap '' XFSZ; ulimit -f 8; exec sprague table -r g.game g --upto 1e5 --summary --checkpoint saved")
        .fails(3, "still holds the first 101 values");
    assert_same(&saved_table(&Case::heap(HALF, 300), &folder.path("saved")).unwrap(), &half_values(300), HALF);
}

/// Starts a run that would take hours, and waits until its file has `size` bytes.
#[cfg(feature = "cli")]
fn start_long_run(folder: &Folder, size: u64) -> Child {
    let arguments = "table grundy --upto 1e9 --summary --threads 1 --timeout 120 --checkpoint saved";
    let mut child = folder.command(arguments).spawn().unwrap();
    while !fs::metadata(folder.path("saved")).is_ok_and(|file| file.len() >= size) {
        assert!(child.try_wait().unwrap().is_none(), "{:?}", child.wait_with_output());
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

fn assert_resumes(folder: &Folder) {
    let table = solver("").with_checkpoint(folder.path("saved")).unwrap().table(&Region::new("grundy").upto(5000));
    let expected = brute_force(5000, |heap, values, seen| seen.add_splits(values, heap, 1, true));
    assert_same(&values(&table.unwrap()), &expected, "Grundy's game");
}

#[cfg(feature = "cli")]
#[test]
fn a_killed_run_leaves_a_file_that_opens() {
    let folder = Folder::new();
    let mut child = start_long_run(&folder, 1000);
    let second = folder.run("table grundy --checkpoint saved");
    let copy = fs::read(folder.path("saved"));
    child.kill().and_then(|()| child.wait()).unwrap();
    second.fails(2, "in use");
    assert!(copy.unwrap().len() >= 1000);
    assert_resumes(&folder);
}

#[cfg(all(unix, feature = "cli"))]
#[test]
fn ctrl_c_ends_a_run_cleanly() {
    let folder = Folder::new();
    let child = start_long_run(&folder, 0);
    folder.shell(&format!("kill -INT {}", child.id())).text();
    let output = crate::common::command::Output::from(child.wait_with_output().unwrap());
    assert_eq!((output.status, &*output.out), (Some(130), ""));
    assert_resumes(&folder);
}

#[test]
fn impossible_values_under_right_checksums_are_refused() {
    let checked = |payload: &[u8]| [payload, &crc32fast::hash(payload).to_le_bytes()].concat();
    let (case, folder) = (Case { position: "kayles(n)".to_owned(), ..Case::heap("", 400) }, Folder::new());
    saved_table(&case, &folder.path("saved")).unwrap();
    let real = fs::read(folder.path("saved")).unwrap();
    for values in [[0x1d1d_1def, 0x02bb_bf1d, 0], [0, 1, 0x08ff_fffe], [0, u32::MAX, 1]] {
        let payload: Vec<u8> =
            [0; 8].into_iter().chain([4]).chain(values.into_iter().flat_map(u32::to_le_bytes)).collect();
        let mut file =
            [&real[..40 + usize::from(real[32])], &(payload.len() as u32).to_le_bytes(), &checked(&payload)].concat();
        file.splice(20..32, checked(&(file.len() as u64).to_le_bytes()));
        assert_refused(&case, &file);
    }
}

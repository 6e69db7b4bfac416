//! Tests that the sample course file in the kit is valid.

use engine::Course;

#[test]
fn the_kits_course_file_is_valid_with_every_key_switched_on() {
    let shipped = std::fs::read_to_string(specimens::workspace().join(Course::FILE)).unwrap();
    let keys = shipped
        .lines()
        .filter(|line| line.split(' ').nth(2) == Some("="));
    let keys: Vec<&str> = keys.map(|line| line.trim_start_matches("# ")).collect();
    assert_eq!(keys.len(), 11);
    assert_eq!(
        Course::parse(&keys.join("\n"))
            .unwrap()
            .points()
            .total()
            .number(),
        80.0
    );
}

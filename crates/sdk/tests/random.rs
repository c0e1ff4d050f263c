use slope7_sdk::{Random, fx};

#[test]
fn it_gives_the_numbers_of_pcgs_reference_program() {
    let mut random = Random::new(42);
    let expected = [0xA15C_02B7, 0x7B47_F409, 0xBA1D_3330, 0x83D2_F293, 0xBFA4_784B, 0xCBED_606E];
    assert_eq!(expected.map(|_| random.bits()), expected);
}

#[test]
fn ranges_and_shuffles_are_even() {
    let mut random = Random::new(1);
    let (mut numbers, mut orders) = ([0; 6], std::collections::HashMap::new());
    for _ in 0..6000 {
        numbers[(random.range(-2..4) + 2) as usize] += 1;
        let mut items = [0, 1, 2];
        random.shuffle(&mut items);
        *orders.entry(items).or_insert(0) += 1;
        assert!((fx(-0.5)..fx(0.25)).contains(&random.fixed(fx(-0.5)..fx(0.25))));
    }
    assert_eq!(orders.len(), 6);
    assert!(
        numbers.iter().chain(orders.values()).all(|count| (880..1120).contains(count)),
        "{numbers:?} {orders:?}"
    );
    assert_eq!((random.range(7..7), random.below(0)), (7, 0));
    assert!((0..99).any(|_| random.range(i32::MIN..i32::MAX) > 1 << 30));
}

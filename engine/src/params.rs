//! The search's tunable numbers. They are constants, unless the `tune` feature makes UCI options of them.
//!
//! Margins are in the search's units, reductions in 1024ths of a ply, and shares of time in percent. Merit, promise,
//! handicap and tolerance are log odds, with 1024 as a factor of e.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

#[cfg(feature = "tune")]
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) default: i32,
    pub(crate) range: std::ops::RangeInclusive<i32>,
    pub(crate) value: &'static AtomicI32,
}

macro_rules! parameters {
    ($($name:ident = $default:literal in $range:expr;)*) => {
        $(
            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                $default
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub(super) static $name: super::AtomicI32 = super::AtomicI32::new($default);)*
        }

        #[cfg(feature = "tune")]
        pub(crate) static ALL: &[Parameter] =
            &[$(Parameter { name: stringify!($name), default: $default, range: $range, value: &values::$name }),*];
    };
}

parameters! {
    aspiration_width = 20 in 5..=40;

    hindsight_margin = 83 in 0..=250;
    razor_margin = 309 in 120..=500;
    reverse_futility_margin = 99 in 40..=160;
    reverse_futility_growth = 5 in 0..=16;
    reverse_futility_improving = 38 in 0..=140;
    reverse_futility_doubt_percent = 24 in 0..=120;
    reverse_futility_lead_percent = 9 in 0..=30;
    reverse_futility_chased = 84 in 0..=200;
    reverse_futility_cut_expected = 65 in 0..=120;
    reverse_futility_least = 15 in 0..=60;
    null_move_margin = 65 in 0..=300;
    null_move_margin_per_ply = 15 in 0..=40;
    null_move_lead_per_ply = 190 in 80..=400;
    probcut_margin = 224 in 100..=350;
    table_probcut_margin = 400 in 200..=700;

    merit_of_policy = 290 in 0..=1000;
    merit_of_history = 531 in 0..=800;
    merit_of_killer = 401 in 0..=1500;
    merit_of_check = 905 in 0..=1500;
    merit_of_a_good_move = 591 in 0..=1500;
    promise_per_lateness = 1582 in 0..=2000;
    promise_if_improving = 211 in 0..=1200;
    promise_if_principal = 796 in 0..=2000;
    handicap_near = 1456 in 0..=2500;
    handicap_far = 515 in 0..=1500;
    tolerance_base = 1508 in 0..=4000;
    tolerance_per_ply = 945 in 200..=1400;

    futility_margin = 15 in 0..=200;
    capture_futility_base = 283 in 80..=450;
    capture_futility_per_ply = 220 in 80..=400;
    capture_worth_percent = 170 in 100..=260;
    history_per_pruning_ply = 8000 in 4000..=20000;
    quiet_exchange_margin = 62 in 8..=120;
    noisy_exchange_margin = 129 in 50..=200;
    quiescence_futility = 243 in 60..=320;
    quiescence_worth_percent = 239 in 120..=400;
    quiescence_exchange_margin = 13 in 0..=120;

    singular_margin_per_16_plies = 23 in 8..=48;
    shallow_singular_margin = 32 in 0..=150;
    principal_double_margin = 200 in 50..=400;
    double_extension_margin = 20 in 0..=50;
    triple_extension_margin = 90 in 30..=200;

    reduction_base = 890 in 200..=1600;
    reduction_growth = 291 in 150..=650;
    reduction_if_noisy = 541 in 0..=2000;
    reduction_if_principal = 1104 in 0..=2000;
    reduction_if_cut_expected = 1277 in 0..=2600;
    reduction_if_not_improving = 986 in 0..=1500;
    reduction_if_noisy_table_move = 454 in 0..=1600;
    reduction_if_check = 1191 in 0..=1800;
    reduction_if_refuted_often = 1000 in 0..=1600;
    reduction_if_known_to_fail = 700 in 0..=1600;
    reduction_if_known_deeply = 700 in 0..=1600;
    reduction_per_1024_history = 76 in 20..=160;
    reduction_per_merit = 1198 in 0..=3000;
    reduction_per_handicap = 189 in 0..=1000;
    reduction_per_unit_of_doubt = 5 in 0..=24;
    deeper_margin = 50 in 10..=110;

    bonus_per_ply = 360 in 120..=600;
    bonus_limit = 2400 in 900..=3500;
    malus_per_ply = 614 in 120..=900;
    malus_limit = 1900 in 700..=3500;
    last_move_bonus_percent = 140 in 0..=300;
    evaluation_swing_bonus = 16 in 0..=24;

    pawn_correction = 48 in 20..=180;
    piece_correction = 66 in 20..=180;
    continuation_correction = 73 in 0..=180;

    time_per_move = 72 in 30..=110;
    time_if_unstable = 150 in 100..=220;
    time_per_stable_iteration = 7 in 2..=14;
    time_by_node_share = 160 in 80..=220;
}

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
    aspiration_width = 16 in 5..=40;

    hindsight_margin = 75 in 0..=250;
    razor_margin = 298 in 120..=500;
    reverse_futility_margin = 88 in 40..=160;
    reverse_futility_improving = 44 in 0..=140;
    reverse_futility_doubt_percent = 40 in 0..=120;
    reverse_futility_lead_percent = 9 in 0..=30;
    reverse_futility_chased = 61 in 0..=100;
    reverse_futility_cut_expected = 55 in 0..=120;
    reverse_futility_least = 15 in 0..=60;
    null_move_margin = 57 in 0..=300;
    null_move_margin_per_ply = 15 in 0..=40;
    null_move_lead_per_ply = 190 in 80..=400;
    probcut_margin = 200 in 100..=350;
    table_probcut_margin = 400 in 200..=700;

    merit_of_policy = 317 in 0..=1000;
    merit_of_history = 334 in 0..=600;
    merit_of_killer = 494 in 0..=1500;
    merit_of_check = 682 in 0..=1500;
    merit_of_a_good_move = 605 in 0..=1500;
    promise_per_lateness = 1279 in 0..=2000;
    promise_if_improving = 287 in 0..=1200;
    promise_if_principal = 710 in 0..=2000;
    handicap_near = 1227 in 0..=2500;
    handicap_far = 427 in 0..=1500;
    tolerance_base = 1525 in 0..=4000;
    tolerance_per_ply = 672 in 200..=1400;

    futility_margin = 42 in 0..=200;
    capture_futility_base = 220 in 80..=450;
    capture_futility_per_ply = 200 in 80..=400;
    capture_worth_percent = 170 in 100..=260;
    history_per_pruning_ply = 8000 in 4000..=20000;
    quiet_exchange_margin = 53 in 8..=120;
    noisy_exchange_margin = 122 in 50..=200;
    quiescence_futility = 180 in 60..=320;
    quiescence_worth_percent = 250 in 120..=400;
    quiescence_exchange_margin = 30 in 0..=120;

    singular_margin_per_16_plies = 18 in 8..=48;
    shallow_singular_margin = 40 in 0..=150;
    principal_double_margin = 200 in 50..=400;
    double_extension_margin = 14 in 0..=50;
    triple_extension_margin = 90 in 30..=200;

    reduction_base = 690 in 200..=1600;
    reduction_growth = 316 in 150..=650;
    reduction_if_noisy = 410 in 0..=2000;
    reduction_if_principal = 780 in 0..=2000;
    reduction_if_cut_expected = 1191 in 0..=2600;
    reduction_if_not_improving = 721 in 0..=1500;
    reduction_if_noisy_table_move = 900 in 0..=1600;
    reduction_if_check = 900 in 0..=1800;
    reduction_if_refuted_often = 930 in 0..=1600;
    reduction_if_known_to_fail = 700 in 0..=1600;
    reduction_if_known_deeply = 700 in 0..=1600;
    reduction_per_1024_history = 76 in 20..=160;
    reduction_per_merit = 1327 in 0..=3000;
    reduction_per_handicap = 164 in 0..=1000;
    reduction_per_unit_of_doubt = 7 in 0..=24;
    deeper_margin = 50 in 10..=110;

    bonus_per_ply = 350 in 120..=600;
    bonus_limit = 2400 in 900..=3500;
    malus_per_ply = 420 in 120..=750;
    malus_limit = 1900 in 700..=3500;
    evaluation_swing_bonus = 12 in 0..=24;

    pawn_correction = 58 in 20..=180;
    piece_correction = 70 in 20..=180;
    continuation_correction = 48 in 0..=180;

    time_per_move = 72 in 30..=110;
    time_if_unstable = 150 in 100..=220;
    time_per_stable_iteration = 7 in 2..=14;
    time_by_node_share = 160 in 80..=220;
}

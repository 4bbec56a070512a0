//! How a level departs from the likeliest move.

/// The likeliest move errs only half as much as people do, because their mistakes are spread over many unlikely moves.
/// A temper tilts the odds until the level errs as much. Its numbers are added to the log-odds of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Temper {
    /// For a blunder where no move is obvious. A smaller mistake, or one in a plainer position, gets its share.
    pub slip: f32,
    /// The share of the slip that goes in a won position. Strong players hold on to a win, and weak ones let it go.
    pub composure: f32,
    /// Against taking an unguarded piece.
    pub absence: f32,
    /// For each unit of the calculated score, at levels outside the fitted ratings.
    pub care: f32,
    /// The scale of the random part.
    pub whim: f32,
    /// The half-moves that the search looks ahead.
    pub depth: f32,
}

impl Temper {
    /// Where the fit of a rating starts. Its `whim` is just enough to vary the games.
    pub const PLAIN: Temper = Temper { slip: 0.0, composure: 0.0, absence: 0.0, care: 0.0, whim: 0.08, depth: 3.0 };

    fn blend(self, other: Temper, share: f32) -> Temper {
        let blend = |own: f32, other: f32| own + share * (other - own);
        Temper {
            slip: blend(self.slip, other.slip),
            composure: blend(self.composure, other.composure),
            absence: blend(self.absence, other.absence),
            care: blend(self.care, other.care),
            whim: blend(self.whim, other.whim),
            depth: blend(self.depth, other.depth),
        }
    }
}

/// A point of the scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Anchor {
    pub rating: u32,
    pub temper: Temper,
}

/// Too few games lie outside the fitted ratings, so these are set by matches: `bench.sh levels` checks the steps.
const BELOW: [Anchor; 2] = [
    Anchor {
        rating: 400,
        temper: Temper { slip: 7.0, composure: -0.8, absence: 5.0, care: -0.9, whim: 2.6, depth: 1.0 },
    },
    Anchor {
        rating: 800,
        temper: Temper { slip: 7.3, composure: -0.8, absence: 4.0, care: -0.4, whim: 0.9, depth: 2.0 },
    },
];
const ABOVE: [Anchor; 3] = [
    Anchor { rating: 2000, temper: Temper { slip: 6.5, composure: 2.2, absence: 3.0, care: 0.15, ..Temper::PLAIN } },
    Anchor { rating: 2400, temper: Temper { care: 2.5, depth: 4.0, ..Temper::PLAIN } },
    Anchor { rating: 2800, temper: Temper { care: 25.0, depth: 6.0, ..Temper::PLAIN } },
];

/// The temper between the two nearest anchors. `fitted` is in rising order.
pub(crate) fn interpolate(fitted: &[Anchor], rating: u32) -> Temper {
    let scale = || BELOW.iter().chain(fitted).chain(&ABOVE);
    let low = scale().rfind(|anchor| anchor.rating <= rating).unwrap_or(&BELOW[0]);
    match scale().find(|anchor| anchor.rating > rating) {
        Some(high) if high.rating > low.rating => {
            low.temper.blend(high.temper, (rating - low.rating) as f32 / (high.rating - low.rating) as f32)
        }
        _ => low.temper,
    }
}

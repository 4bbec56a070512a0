// Games with mistakes that any search finds.

/** Black's 3... Nf6 allows mate. */
export const SCHOLARS_MATE = `[White "Ann"]
[Black "Bob"]
[Date "2024.05.01"]

1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
`;

/** Black's 1... Qh5 walks into a fork, and White's 2. Re1 misses it. */
export const FORK = `[White "Cid"]
[Black "Ann"]
[FEN "4k3/pp6/8/4q3/4N3/8/PP3PP1/3R2K1 b - - 0 1"]

1... Qh5 2. Re1 *
`;

export const ANNOTATED = `[White "Eve"]
[Black "Dan"]

{A lesson on the centre.} 1. e4! {Best by test.} ({Quieter is} 1. d4 d5 (1... Nf6 2. c4) 2. c4 $14) 1... e5!? 2. Nf3 *
`;

/** Each side leaves men to be taken, again and again. */
export const MANY_MISTAKES = `[White "Fay"]
[Black "Gus"]

1. e4 e5 2. Ba6 Ba3 3. Nc3 Nf6 4. Qh5 d6 5. d3 Nxh5 6. bxa3 bxa6 7. Nf3 O-O 8. O-O h6 *
`;

/** A game against Urok as it is saved, in which the person, as White, has just missed a mate. */
export const MISSED_MATE = `[White "Player"]
[Black "Urok"]
[UrokSide "Black"]
[UrokElo "400"]

1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. a3 Nxh5 *
`;

/* noguess: Minesweeper boards that never need a guess. MIT licence.
 *
 * The library allocates nothing, keeps no global state and never aborts. It works in memory that you
 * give to noguess_open. An engine serves one thread at a time, so open one for each.
 *
 * A cell is (row, column) from 0 at the top left, and its *number* is row * width + column. An array
 * "by cell" has width * height items in that order. Each struct begins with its own size, so that later
 * releases can add to it: call its init function, or begin it with NOGUESS_INIT.
 */
#ifndef NOGUESS_H
#define NOGUESS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A pointer that takes eight bytes on any platform, so that all share one layout. */
#define NOGUESS_POINTER(type, name) union { type *name; uint64_t name##_bits; }

/* Clears a struct and sets its size, as in: noguess_rating rating; NOGUESS_INIT(rating); */
#define NOGUESS_INIT(value) noguess_init(&(value), sizeof(value))
void noguess_init(void *value, size_t size);

/* ---- The engine ---- */

typedef struct noguess_engine noguess_engine;

/* What a call returns. These are the command's exit statuses. */
enum {
    NOGUESS_OK = 0,
    NOGUESS_NO = 1,        /* A guess is needed. */
    NOGUESS_BAD_INPUT = 2,
    NOGUESS_GAVE_UP = 3,   /* It was stopped, or ran out of room. This is no verdict. */
    NOGUESS_BUG = 70
};

/* Enough for boards of this size, for every call but noguess_guess; 0 if the size is past the limit of
 * 1,000,000 cells. With more, a very tangled frontier is quicker to settle, and can be counted. */
size_t noguess_workspace_size(int32_t width, int32_t height);

/* What to add to that for noguess_guess. */
enum { NOGUESS_ROOM_TO_GUESS = 24000000 };

/* An engine in that memory, which must not move while it is in use. There is nothing to close.
 * Returns NULL if the memory is NULL or far too small. */
noguess_engine *noguess_open(void *memory, size_t size);

/* Why the last call failed, in a sentence. It lasts until the next call. The engine may be NULL. */
const char *noguess_message(const noguess_engine *engine);

/* A long call asks `stop` every few tens of milliseconds, and gives up if that returns nonzero.
 * Without one, a request that is all but impossible runs for ever. `stop` must not call this engine. */
typedef int (*noguess_stop)(void *context);
int noguess_set_stop(noguess_engine *engine, noguess_stop stop, void *context);

enum { NOGUESS_NO_PROBLEM, NOGUESS_INVALID, NOGUESS_CLASH, NOGUESS_NO_ROOM, NOGUESS_STOPPED };

typedef struct {
    int32_t code;        /* After NOGUESS_NO_ROOM, with either status, a larger workspace may do. */
    int32_t uses_total;  /* For NOGUESS_CLASH: whether the mine total takes part, */
    int32_t cell_count;  /* and the clues and trusted flags that no layout fits together. */
    int32_t reserved;
    NOGUESS_POINTER(const int32_t, cells);
} noguess_problem;

/* The same failure, for a program. It lasts until the next call. NULL if the engine is. */
const noguess_problem *noguess_last_problem(const noguess_engine *engine);

/* ---- Shapes and boards ---- */

enum { NOGUESS_GRID, NOGUESS_TORUS, NOGUESS_HEX, NOGUESS_KNIGHT, NOGUESS_GRAPH };

typedef struct {
    int32_t width, height;  /* A graph is one row, with a cell for each node. */
    int32_t lattice;        /* NOGUESS_GRID and so on. */
    int32_t edge_count;
    NOGUESS_POINTER(const uint8_t, holes);  /* NULL, or by cell: nonzero where there is no cell. */
    NOGUESS_POINTER(const int32_t, edges);  /* A graph's pairs, each with the lower first, sorted. */
} noguess_shape;

/* In an array by cell, beside the numbers from 0 up. */
enum {
    NOGUESS_MINE = -1,     /* On a board. */
    NOGUESS_COVERED = -1,  /* In a position. */
    NOGUESS_BLANK = -2,    /* A hole, or a safe cell that shows no number. */
    NOGUESS_FLAG = -3
};

enum { NOGUESS_UNSET = -1 };

typedef struct {
    uint32_t size;
    int32_t tells_total;  /* Whether the player knows how many mines there are. */
    noguess_shape shape;
    int32_t start_row, start_column;  /* The first click, or NOGUESS_UNSET. */
    int32_t paper;                    /* Whether only the givens show a number. */
    int32_t reserved;
    NOGUESS_POINTER(const int8_t, numbers);  /* By cell. Only NOGUESS_MINE is read. */
    NOGUESS_POINTER(const uint8_t, givens);  /* In place of a start, by cell: nonzero if open. */
} noguess_board;

/* A grid whose total is told, with no start yet. */
void noguess_board_init(noguess_board *board, int32_t width, int32_t height, const int8_t *numbers);

/* ---- Making boards ---- */

enum { NOGUESS_AT_CELL, NOGUESS_RANDOM_START, NOGUESS_EACH_START };
enum { NOGUESS_OPENING_CLICK, NOGUESS_SAFE_CLICK };
enum {
    NOGUESS_AUTO,       /* The fairest method that is affordable. */
    NOGUESS_REJECT,     /* Exactly uniform. */
    NOGUESS_REPAIR,
    NOGUESS_WALK,
    NOGUESS_PRUNE,      /* For puzzles. */
    NOGUESS_UNVERIFIED  /* Ordinary random mines, which may need guesses. */
};
enum { NOGUESS_NO_PUZZLE, NOGUESS_PAPER_PUZZLE, NOGUESS_GAME_PUZZLE };
enum { NOGUESS_EASY, NOGUESS_MEDIUM, NOGUESS_HARD, NOGUESS_EXTREME };
enum { NOGUESS_1_1, NOGUESS_1_2, NOGUESS_1_2_1, NOGUESS_1_2_2_1, NOGUESS_PATTERNS };

/* The measures that a request may hold to a range. */
enum { NOGUESS_DIFFICULTY, NOGUESS_3BV, NOGUESS_SCORE, NOGUESS_OPENING };

/* It includes both ends. An end that is NOGUESS_UNSET is open. */
typedef struct { int64_t low, high; } noguess_range;

typedef struct {
    uint32_t size;
    int32_t mines;
    noguess_shape shape;
    int32_t start_row, start_column;  /* The centre, while both are NOGUESS_UNSET. */
    int32_t start_rule;               /* NOGUESS_AT_CELL and so on. */
    int32_t first_click;              /* With NOGUESS_OPENING_CLICK, its neighbours are clear too. */
    int32_t method;
    int32_t puzzle;
    int32_t no_total;       /* Keeps boards that can be finished without the mine total. */
    int32_t every_opening;  /* Keeps boards that are no-guess from each of their zeros. */
    int64_t patterns;       /* Keeps those that need these, as in 1 << NOGUESS_1_2_1, and no more. */
    int64_t proposals;      /* The length of a walk, or NOGUESS_UNSET. */
    noguess_range ranges[8];  /* By measure, as in ranges[NOGUESS_3BV]. */
    int64_t seed, index;      /* Each from 0 to 2^53 - 1. With the rest, they decide the board. */
} noguess_request;

/* The command's defaults, with seed 0. */
void noguess_request_init(noguess_request *request, int32_t width, int32_t height, int32_t mines);

/* Fills `numbers`, by cell, with a board that is no-guess from its start. */
int noguess_generate(noguess_engine *engine, const noguess_request *request, int8_t *numbers);

/* Straight after noguess_generate: fills in `board`, with its start, ready for noguess_verify.
 * For a puzzle, it also fills `givens`, by cell. Otherwise that may be NULL. */
int noguess_describe(noguess_engine *engine, noguess_board *board, uint8_t *givens);

/* Refuses a request that is malformed or plainly impossible. Otherwise it puts the request in standard
 * form, with a cell for the centre and numbers for open ends. It is quick. */
int noguess_check(noguess_engine *engine, noguess_request *request);

/* The same, and it also fills in the method and the proposals. For NOGUESS_AUTO that can take a trial
 * run of a second or so, which noguess_generate would otherwise make on a first click. */
int noguess_resolve(noguess_engine *engine, noguess_request *request);

/* ---- Judging boards ---- */

/* NOGUESS_OK if logic alone finishes the board, and NOGUESS_NO if not. Unless `undecided` is NULL, it
 * is set, by cell, to 1 where the cell cannot be proved or, after giving up, had not been yet. */
int noguess_verify(noguess_engine *engine, const noguess_board *board, uint8_t *undecided);

enum { NOGUESS_FIRST_START, NOGUESS_EASIEST_START };

/* Sets the board's start to the first or the easiest that works. If none does, it returns NOGUESS_NO
 * with the one that gets furthest. `undecided` is as above, and `works` is set to 1 at every start that
 * works. Either may be NULL. */
int noguess_find_start(noguess_engine *engine, noguess_board *board, int32_t which,
                       uint8_t *undecided, uint8_t *works);

typedef struct {
    uint32_t size;
    int32_t bbbv, zini, openings, islands;  /* Every layout has these. */
    int32_t difficulty;                     /* NOGUESS_EASY and so on. */
    int32_t depth;  /* The most constraints that a step needs, with 5 for more; 0 if it is unrated. */
    int32_t needs_total, stalls, hard_stalls;
    int32_t patterns[NOGUESS_PATTERNS];  /* How often play meets each. */
    int64_t score;                       /* NOGUESS_UNSET if it is not known. */
} noguess_rating;

/* NOGUESS_NO if the board needs a guess, or has no start. If it gives up, it keeps what it had found. */
int noguess_rate(noguess_engine *engine, const noguess_board *board, noguess_rating *rating);

/* ---- Steps ---- */

/* Some constraints, and the cells that they prove, as sorted cell numbers. */
typedef struct {
    int32_t clue_count, safe_count, mine_count;
    int32_t uses_total;
    int32_t pattern;     /* NOGUESS_1_1 and so on, or NOGUESS_UNSET. */
    int32_t is_reduced;  /* Whether the pattern shows only once the mines that are found are taken off. */
    NOGUESS_POINTER(const int32_t, clues);
    NOGUESS_POINTER(const int32_t, safe_cells);
    NOGUESS_POINTER(const int32_t, mine_cells);
} noguess_step;

/* Its arrays lie in the workspace, and last until the next call. */
typedef struct {
    uint32_t size;
    int32_t step_count;
    int32_t wrong_flag_count;
    int32_t reserved;
    NOGUESS_POINTER(const noguess_step, steps);
    NOGUESS_POINTER(const int32_t, wrong_flags);  /* For a hint: the flags that are proved wrong. */
    NOGUESS_POINTER(const int32_t, known_after);  /* By cell: how many steps it took, or INT32_MAX. */
} noguess_steps;

/* The board's solution, easiest step first. After NOGUESS_NO, the steps go as far as logic does. */
int noguess_explain(noguess_engine *engine, const noguess_board *board, noguess_steps *steps);

/* ---- Positions ---- */

enum {
    NOGUESS_CHECK_FLAGS,   /* A hint builds on the flags that can be proved right, and on no others. */
    NOGUESS_IGNORE_FLAGS,  /* A hint proves flagged mines like any others. */
    NOGUESS_TRUST_FLAGS    /* They are known mines. Only this changes what can be proved. */
};

/* What a player sees. If no layout fits it, a call returns NOGUESS_BAD_INPUT and names the clues. */
typedef struct {
    uint32_t size;
    int32_t mines;  /* The total, flags included, or NOGUESS_UNSET. */
    noguess_shape shape;
    int32_t flags;
    int32_t paper;  /* Opening a cell will show nothing, so a hint is one step, even if to a mine. */
    NOGUESS_POINTER(const int8_t, view);  /* By cell: a number, NOGUESS_COVERED and so on. */
} noguess_position;

/* A position on a grid, whose flags are checked. */
void noguess_position_init(noguess_position *position, int32_t width, int32_t height, int32_t mines,
                           const int8_t *view);

/* The easiest way to a safe cell, which the last step has; or NOGUESS_NO. */
int noguess_hint(noguess_engine *engine, const noguess_position *position, noguess_steps *steps);

/* Just the steps that one covered cell depends on. The last proves it safe, or a mine. If it cannot be
 * proved, this returns NOGUESS_NO. Unless `layouts` is NULL, that is then filled with the numbers of
 * two boards that fit, one after the other: the cell is safe in the first, and a mine in the second. */
int noguess_hint_cell(noguess_engine *engine, const noguess_position *position, int32_t row,
                      int32_t column, noguess_steps *steps, int8_t *layouts);

enum { NOGUESS_UNPROVED, NOGUESS_IS_SAFE, NOGUESS_IS_MINE };

/* Sets `proved`, by cell, to what can be proved of each covered cell, and `layout` to what each is in
 * some layout that fits. Either may be NULL. Returns NOGUESS_NO if `proved` has no safe cell. */
int noguess_deduce(noguess_engine *engine, const noguess_position *position, int8_t *proved,
                   int8_t *layout);

/* By cell: the exact chance of a mine, or NaN if it is open. This needs the total. */
int noguess_probabilities(noguess_engine *engine, const noguess_position *position, double *chances);

/* Why a cell was chosen. The last three are estimates. */
enum {
    NOGUESS_PROVED_SAFE = -1, NOGUESS_SEALED, NOGUESS_SEARCHED, NOGUESS_FREE,
    NOGUESS_SCORED, NOGUESS_PLAYED_OUT, NOGUESS_SAFEST
};

typedef struct {
    uint32_t size;
    int32_t row, column, reason;
    double safety;      /* The exact chance that it is safe. */
    double win_chance;  /* The exact chance of winning with perfect play, or NaN if it is not known. */
} noguess_choice;

/* The cell that gives the best chance of winning. This needs the total. Unless `win_chances` is NULL,
 * it is set, by cell, to the same chance for each other move, or NaN. */
int noguess_guess(noguess_engine *engine, const noguess_position *position, noguess_choice *choice,
                  double *win_chances);

/* ---- Layouts that fit a position ---- */

/* Some of a seed's layouts, from `index` on. Each of those two is from 0 to 2^53 - 1. */
typedef struct {
    uint32_t size;
    int32_t count;
    int64_t seed, index;
} noguess_draw;

/* Fills `numbers` with `count` boards, one after another and each by cell. Every layout that fits is
 * equally likely; with no total, whatever its number of mines. They may need guesses. Like
 * noguess_probabilities, it gives up on a frontier that is too tangled to count. */
int noguess_sample(noguess_engine *engine, const noguess_position *position, const noguess_draw *draw,
                   int8_t *numbers);

/* What a cell that cannot be proved turns out to be. While another is provably safe; and when none is. */
enum {
    NOGUESS_PLAIN,  /* As dealt; as dealt. */
    NOGUESS_KIND,   /* As dealt; safe. */
    NOGUESS_CRUEL   /* A mine; safe. */
};

typedef struct {
    uint32_t size;
    int32_t luck;
    int32_t row, column;  /* A covered cell. */
    int64_t seed, index;  /* The same for every click of a game. */
} noguess_click;

/* Call this just before you open a cell. `numbers`, by cell, is the board, which must fit the position
 * and its total. If luck decides the cell, the board is drawn again, evenly among the layouts that fit
 * and have that outcome. Flags count for nothing. Returns NOGUESS_NO if the click is a forced guess. */
int noguess_redraw(noguess_engine *engine, const noguess_position *position, const noguess_click *click,
                   int8_t *numbers);

#ifdef __cplusplus
}
#endif
#endif

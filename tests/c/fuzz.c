/* Drives every call of noguess.h with valid, mutated and absurd arguments.
 *
 *     fuzz [CASES [THREADS [FIRST_SEED]]]
 *
 * With FUZZ_VERBOSE set, it prints every answer.
 *
 * A case is decided by its seed. It is put to two engines: a veteran that has lived through all of
 * its thread's cases, failures included, and a fresh one in a workspace of junk. They must agree.
 * Every buffer touches a page that cannot be accessed, and inputs are read-only, so a stray access
 * is a crash.
 */
#define _DEFAULT_SOURCE
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "noguess.h"

enum { LONGEST_SIDE = 140, MOST_CELLS = LONGEST_SIDE * LONGEST_SIDE, MOST_EDGES = 4000 };
enum { STACK_BYTES = 256 * 1024 }; /* What the manual says that a thread needs. */
enum { SECONDS_FOR_A_HANG = 300 };

enum {
    GENERATE,
    CHECK,
    RESOLVE,
    VERIFY,
    FIND_START,
    RATE,
    EXPLAIN,
    HINT,
    DEDUCE,
    HINT_CELL,
    SAMPLE,
    CHANCES,
    REDRAW,
    GUESS,
    CALLS
};
static const char *const NAMES[CALLS] = {
    "generate", "check",  "resolve",   "verify", "find_start",    "rate",   "explain",
    "hint",     "deduce", "hint_cell", "sample", "probabilities", "redraw", "guess"};

static _Thread_local long seed;
static _Thread_local uint64_t random_state;

#define REQUIRE(claim) \
    ((claim) ? (void)0 \
             : (fprintf(stderr, "Seed %ld, line %d: %s\n", seed, __LINE__, #claim), _exit(1)))

static void report_signal(int number) {
    fprintf(stderr, "Seed %ld: %s\n", seed,
            number == SIGALRM ? "some thread hangs" : strsignal(number));
    _exit(1);
}

/* ---- Chance ---- */

/* SplitMix64. */
static uint64_t random_word(void) {
    uint64_t word = random_state += 0x9E3779B97F4A7C15u;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9u;
    word = (word ^ word >> 27) * 0x94D049BB133111EBu;
    return word ^ word >> 31;
}

static int below(int limit) { return (int)(random_word() % (uint64_t)limit); }
static bool one_in(int times) { return below(times) == 0; }

static int64_t absurd(void) {
    static const int64_t values[] = {0,         1,
                                     2,         3,
                                     4,         5,
                                     9,         35,
                                     36,        64,
                                     127,       256,
                                     1000,      65536,
                                     1000000,   1000001,
                                     -1,        -2,
                                     -3,        -4,
                                     -128,      INT32_MAX,
                                     INT32_MIN, UINT32_MAX,
                                     1LL << 32, (1LL << 53) - 1,
                                     1LL << 53, INT64_MAX,
                                     INT64_MIN};
    return values[below(sizeof values / sizeof *values)];
}

/* ---- Guarded memory ---- */

typedef struct {
    char *start;
    size_t size;
} Region;

static size_t page;
static _Thread_local Region lent[16];
static _Thread_local int lent_count;

static Region fence(size_t size) {
    size = (size / page + 1) * page;
    char *pages = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED && !mprotect(pages + page, size, PROT_READ | PROT_WRITE));
    return (Region){pages + page, size};
}

static void *against_a_fence(Region region, size_t size) {
    char *address = size && one_in(4) ? region.start : region.start + region.size - size;
#if defined __aarch64__ && defined __linux__
    /* Android's malloc sets the top byte, which the processor ignores. As an int, that is negative.
     */
    address = (char *)((uintptr_t)address | (uintptr_t)0xB4 << 56);
#endif
    return address;
}

/* It holds junk, so that the engines disagree about anything that is left unwritten. */
static void *output(size_t size) {
    return memset(against_a_fence(lent[lent_count++] = fence(size), size), below(256), size);
}

static void *copy_of(const void *source, size_t size) { return memcpy(output(size), source, size); }

/* A read-only copy, with the source repeated if it is too short. */
static const void *input(const void *source, size_t available, size_t size) {
    if (!source) return NULL;
    char *copy = output(size);
    for (size_t at = 0; at < size; at++) copy[at] = ((const char *)source)[at % available];
    REQUIRE(!mprotect(lent[lent_count - 1].start, lent[lent_count - 1].size, PROT_READ));
    return copy;
}

static void release_buffers(void) {
    for (; lent_count; lent_count--)
        munmap(lent[lent_count - 1].start - page, lent[lent_count - 1].size + 2 * page);
}

/* ---- Making a case ---- */

typedef struct {
    int call, which;
    bool is_mutated;
    bool omits[3]; /* Whether to pass NULL for the call's struct, and for each of its outputs. */
    uint32_t size_error; /* It is added to the size of a struct for results. */
    noguess_request request;
    noguess_board board;
    noguess_position position;
    noguess_draw draw;
    noguess_click click;
    int8_t numbers[MOST_CELLS], view[MOST_CELLS];
    uint8_t holes[MOST_CELLS], givens[MOST_CELLS];
    int32_t edges[2 * MOST_EDGES +
                  2]; /* The pair after the last is (0, 0), at which a reader must stop. */
    int edge_count;
} Case;

static size_t cells_of(noguess_shape shape) {
    return noguess_workspace_size(shape.width, shape.height) ? (size_t)shape.width * shape.height
                                                             : 0;
}

static noguess_shape *shape_of(Case *it) {
    return it->call < VERIFY ? &it->request.shape
           : it->call < HINT ? &it->board.shape
                             : &it->position.shape;
}

static int random_side(void) { return 1 + below(one_in(30) ? LONGEST_SIDE : one_in(5) ? 36 : 12); }

static void make_shape(Case *it, noguess_shape *shape) {
    shape->lattice = one_in(2) ? NOGUESS_GRID : below(NOGUESS_GRAPH + 1);
    if (shape->lattice == NOGUESS_GRAPH) {
        int nodes = shape->width = 1 + below(70), odds = 1 + below(20), degrees[70] = {0};
        for (int one = 0; one < nodes; one++)
            for (int other = one + 1; other < nodes; other++)
                if (one_in(odds) && degrees[one] < 35 && degrees[other] < 35) {
                    degrees[it->edges[2 * it->edge_count] = one]++;
                    degrees[it->edges[2 * it->edge_count++ + 1] = other]++;
                }
        shape->height = 1, shape->edges = it->edges, shape->edge_count = it->edge_count;
    } else if (one_in(4)) {
        int odds = 2 + below(12);
        for (size_t cell = 1; cell < cells_of(*shape); cell++)
            it->holes[cell] = one_in(odds) ? 1 + below(255) : 0;
        shape->holes = it->holes;
    }
}

static void make_request(Case *it) {
    noguess_request *request = &it->request;
    noguess_request_init(request, random_side(), random_side(), 0);
    make_shape(it, &request->shape);
    int percent = one_in(12) ? below(101) : below(24);
    request->mines = (int)cells_of(request->shape) * percent / 100;
    request->seed = (int64_t)(random_word() >> 11), request->index = below(5);
    request->start_rule = below(3), request->first_click = one_in(3);
}

static void add_options(noguess_request *request) {
    int cells = (int)cells_of(request->shape), low = below(1 + cells / 3);
    request->method = (int[]){NOGUESS_AUTO, NOGUESS_REJECT, NOGUESS_REPAIR, NOGUESS_WALK}[below(4)];
    if (request->method == NOGUESS_WALK && !one_in(8)) request->proposals = below(200);
    request->no_total = one_in(6), request->every_opening = one_in(12);
    if (one_in(14)) request->patterns = below(1 << NOGUESS_PATTERNS);
    if (one_in(8))
        request->ranges[NOGUESS_DIFFICULTY] = (noguess_range){below(3) - 1, 1 + below(3)};
    if (one_in(10)) request->ranges[NOGUESS_3BV] = (noguess_range){low, low + cells / 4};
    if (one_in(14)) request->ranges[NOGUESS_SCORE] = (noguess_range){low, NOGUESS_UNSET};
    if (one_in(14)) request->ranges[NOGUESS_OPENING] = (noguess_range){NOGUESS_UNSET, cells - low};
    if (one_in(6)) {
        request->puzzle = 1 + below(2), request->proposals = NOGUESS_UNSET;
        request->method = request->start_rule = request->first_click = request->every_opening = 0;
    }
}

/* Ordinary mines, which may need guesses. */
static void make_board(Case *it, noguess_engine *engine) {
    noguess_request *request = &it->request;
    request->method = NOGUESS_UNVERIFIED, request->start_rule = NOGUESS_RANDOM_START;
    while (noguess_generate(engine, request, it->numbers) != NOGUESS_OK) {
        REQUIRE(request->mines > 0);
        request->mines /= 2;
    }
    REQUIRE(noguess_describe(engine, &it->board, NULL) == NOGUESS_OK);
    it->board.tells_total = !one_in(4);
    if (one_in(4)) {
        for (size_t cell = 0; cell < cells_of(request->shape); cell++)
            it->givens[cell] = it->numbers[cell] >= 0 && one_in(3);
        it->board.givens = it->givens, it->board.start_row = it->board.start_column = NOGUESS_UNSET;
        it->board.paper = it->call != FIND_START && one_in(2);
    }
}

/* The first rows of the board, with ragged edges. On a small board, clues may be scattered all
 * over. */
static void make_position(Case *it) {
    noguess_shape shape = it->request.shape;
    int cells = (int)cells_of(shape), open = below(cells + 1), odds = 2 + below(6);
    int scattered = cells < 200 && one_in(3) ? cells : below(3 * shape.width);
    bool has_total = it->call >= CHANCES || !one_in(4);
    noguess_position_init(&it->position, 0, 0, has_total ? it->request.mines : NOGUESS_UNSET,
                          it->view);
    it->position.shape = shape, it->position.flags = below(3), it->position.paper = one_in(6);
    for (int cell = 0; cell < cells; cell++) {
        bool is_open = cell < open - scattered || (cell < open && one_in(odds));
        bool is_mine = it->numbers[cell] == NOGUESS_MINE;
        bool may_be_flagged = is_mine || (it->position.flags != NOGUESS_TRUST_FLAGS && one_in(10));
        it->view[cell] = it->holes[cell]       ? NOGUESS_BLANK
                         : is_open && !is_mine ? (one_in(40) ? NOGUESS_BLANK : it->numbers[cell])
                         : may_be_flagged && one_in(3) ? NOGUESS_FLAG
                                                       : NOGUESS_COVERED;
    }
    int cell = one_in(2) ? below(cells) : (open + below(shape.width)) % cells;
    it->draw = (noguess_draw){sizeof it->draw, below(4), it->request.seed, it->request.index};
    it->click = (noguess_click){sizeof it->click,   below(3),         cell / shape.width,
                                cell % shape.width, it->request.seed, it->request.index};
}

static void mutate(Case *it) {
    noguess_request *request = &it->request;
    noguess_board *board = &it->board;
    noguess_position *position = &it->position;
    noguess_shape *shape = shape_of(it);
    int cell = below((int)cells_of(request->shape) % MOST_CELLS + 1);
    int32_t *of_shape[] = {
        &shape->width, &shape->height, &shape->lattice, &shape->edge_count,
        &it->edges[below(2 * it->edge_count + 1) % (2 * it->edge_count + !it->edge_count)]};
    int32_t *of_request[] = {&request->mines,      &request->start_row,   &request->start_column,
                             &request->start_rule, &request->first_click, &request->method,
                             &request->puzzle,     &request->no_total,    &request->every_opening};
    int32_t *of_board[] = {&board->tells_total, &board->start_row, &board->start_column,
                           &board->paper, &it->which};
    int32_t *of_position[] = {&position->mines, &position->flags, &position->paper,  &it->draw.count,
                              &it->click.luck,  &it->click.row,   &it->click.column};
    int64_t *wide[] = {&request->patterns,
                       &request->proposals,
                       &request->seed,
                       &request->index,
                       one_in(2) ? &it->draw.seed : &it->click.seed,
                       one_in(2) ? &it->draw.index : &it->click.index,
                       &request->ranges[below(5)].low,
                       &request->ranges[below(8)].high};
#define ANY(fields) *fields[below(sizeof fields / sizeof *fields)]
    it->is_mutated = true;
    switch (below(12)) {
    case 0: ANY(of_shape) = (int32_t)absurd(); break;
    case 1: ANY(of_shape) += below(3) - 1u; break;
    case 2: it->omits[below(3)] = true; break;
    case 3:
        *(one_in(2)   ? &it->size_error
          : one_in(3) ? &request->size
          : one_in(2) ? &board->size
                      : &position->size) += absurd();
        break;
    case 4:
        if (one_in(2)) shape->edges = NULL, board->numbers = position->view = NULL;
        else shape->holes = memset(it->holes, 1, cell + 1), board->givens = it->givens;
        break;
    case 5:
    case 6:
    case 7:
        ANY(of_request) = (int32_t)absurd(), ANY(of_board) = (int32_t)absurd();
        ANY(of_position) = one_in(2) ? (int32_t)absurd() : below(cell + 1);
        break;
    default:
        ANY(wide) = absurd();
        it->numbers[cell] = (int8_t)absurd(), it->givens[cell] = (uint8_t)absurd();
        it->view[cell] = one_in(4) ? (int8_t)absurd() : below(8) - 3;
    }
}

static void make_case(Case *it, noguess_engine *engine) {
    memset(it, 0, sizeof *it);
    it->call = one_in(4) ? GENERATE : below(CALLS), it->which = below(2);
    make_request(it);
    if (it->call < VERIFY) add_options(&it->request);
    else make_board(it, engine);
    if (it->call >= HINT) make_position(it);
    if (it->call == VERIFY || it->call == FIND_START || it->call == DEDUCE)
        it->omits[1] = one_in(2);
    if (it->call == FIND_START || it->call == DEDUCE || it->call == GUESS) it->omits[2] = one_in(2);
    for (int count = one_in(2) * (1 + below(3)); count; count--) mutate(it);
}

/* ---- Putting it to an engine ---- */

typedef struct {
    int status, code;
    uint64_t digest; /* Of all that the call gave back. */
} Answer;

static void note(Answer *answer, const void *bytes, size_t size) {
    for (size_t at = 0; bytes && at < size; at++)
        answer->digest = (answer->digest ^ ((const uint8_t *)bytes)[at]) * 0x100000001B3u;
}

static bool is_verdict(int status) { return status == NOGUESS_OK || status == NOGUESS_NO; }

static int stop_when_spent(void *patience) { return (*(int *)patience)-- <= 0; }

static noguess_shape guarded_shape(const Case *it, noguess_shape shape) {
    int pairs = shape.edge_count < 0                ? 0
                : shape.edge_count > it->edge_count ? it->edge_count + 1
                                                    : shape.edge_count;
    shape.holes = input(shape.holes, MOST_CELLS, cells_of(shape));
    shape.edges = input(shape.edges, sizeof it->edges, 2 * pairs * sizeof(int32_t));
    return shape;
}

static void *array_for(const Case *it, int place, size_t size) {
    return it->omits[place] ? NULL : output(size);
}

static void *struct_for(const Case *it, size_t size) {
    uint32_t *result = array_for(it, 1, size);
    noguess_init(result, size);
    if (result) *result += it->size_error;
    return result;
}

/* It is read-only, unless the call is one that fills it in. */
static void *argument(const Case *it, const void *value, size_t size) {
    bool is_changed = it->call == CHECK || it->call == RESOLVE || it->call == FIND_START;
    return it->omits[0] ? NULL
           : is_changed ? copy_of(value, size)
                        : (void *)input(value, size, size);
}

static void note_cells(Answer *answer, Case *it, const int32_t *cells, int count, int are_mines) {
    note(answer, cells, count * sizeof *cells);
    for (int at = 0; at < count; at++) {
        REQUIRE(cells[at] > (at ? cells[at - 1] : -1) &&
                (size_t)cells[at] < cells_of(*shape_of(it)));
        REQUIRE(it->is_mutated || (it->numbers[cells[at]] == NOGUESS_MINE) == are_mines);
    }
}

static void note_steps(Answer *answer, Case *it, const noguess_steps *steps) {
    if (!is_verdict(answer->status)) return;
    for (int at = 0; at < steps->step_count; at++) {
        const noguess_step *step = &steps->steps[at];
        REQUIRE(step->safe_count + step->mine_count > 0);
        note(answer, step, offsetof(noguess_step, clues));
        note_cells(answer, it, step->clues, step->clue_count, false);
        note_cells(answer, it, step->safe_cells, step->safe_count, false);
        note_cells(answer, it, step->mine_cells, step->mine_count, true);
    }
    note_cells(answer, it, steps->wrong_flags, steps->wrong_flag_count, false);
    note(answer, steps->known_after, cells_of(*shape_of(it)) * sizeof(int32_t));
}

static void put_request(Answer *answer, Case *it, noguess_engine *engine) {
    noguess_request given = it->request;
    given.shape = guarded_shape(it, given.shape);
    noguess_request *request = argument(it, &given, sizeof given);
    size_t cells = cells_of(given.shape), skipped = offsetof(noguess_request, start_row);
    if (it->call != GENERATE) {
        answer->status = (it->call == CHECK ? noguess_check : noguess_resolve)(engine, request);
        if (answer->status == NOGUESS_OK)
            note(answer, (char *)request + skipped, sizeof given - skipped);
        return;
    }
    int8_t *numbers = array_for(it, 1, cells);
    if (engine && !it->is_mutated &&
        one_in(3)) { /* An engine keeps the set-up of its last request. */
        given.seed ^= below(2), given.index++;
        noguess_generate(engine, &given, numbers);
    }
    if ((answer->status = noguess_generate(engine, request, numbers)) != NOGUESS_OK) return;

    noguess_board *board = output(sizeof *board);
    if ((answer->status = noguess_describe(engine, board, array_for(it, 2, cells))) != NOGUESS_OK)
        return;
    note(answer, numbers, cells), note(answer, board->givens, cells),
        note(answer, &board->start_row, 12);
    int mines = 0;
    for (size_t cell = 0; cell < cells; cell++) mines += numbers[cell] == NOGUESS_MINE;
    REQUIRE(mines == given.mines);
    if (given.method == NOGUESS_UNVERIFIED) return;
    board->tells_total = !given.no_total;
    answer->status = noguess_verify(engine, board, output(cells));
    REQUIRE(answer->status == NOGUESS_OK || noguess_last_problem(engine)->code >= NOGUESS_NO_ROOM);
}

static void put_board(Answer *answer, Case *it, noguess_engine *engine) {
    noguess_board given = it->board;
    size_t cells = cells_of(given.shape);
    given.shape = guarded_shape(it, given.shape);
    given.numbers = input(given.numbers, MOST_CELLS, cells);
    given.givens = input(given.givens, MOST_CELLS, cells);
    noguess_board *board = argument(it, &given, sizeof given);
    if (it->call == RATE) {
        noguess_rating *rating = struct_for(it, sizeof *rating);
        if (is_verdict(answer->status = noguess_rate(engine, board, rating)))
            note(answer, rating, sizeof *rating);
    } else if (it->call == EXPLAIN) {
        noguess_steps *steps = struct_for(it, sizeof *steps);
        answer->status = noguess_explain(engine, board, steps);
        note_steps(answer, it, steps);
    } else {
        uint8_t *undecided = array_for(it, 1, cells),
                *works = it->call == VERIFY ? NULL : array_for(it, 2, cells);
        answer->status = it->call == VERIFY
                             ? noguess_verify(engine, board, undecided)
                             : noguess_find_start(engine, board, it->which, undecided, works);
        if (!is_verdict(answer->status)) return;
        note(answer, undecided, cells), note(answer, works, cells),
            note(answer, &board->start_row, 8);
    }
}

/* A board that an engine gave must show what the position shows, and have its total. */
static void require_fit(const noguess_position *position, const int8_t *numbers) {
    int mines = 0;
    for (size_t cell = 0; cell < cells_of(position->shape); cell++) {
        mines += numbers[cell] == NOGUESS_MINE;
        REQUIRE(position->view[cell] < 0 || position->view[cell] == numbers[cell]);
    }
    REQUIRE(position->mines == NOGUESS_UNSET || position->mines == mines);
}

static void put_position(Answer *answer, Case *it, noguess_engine *engine) {
    noguess_position given = it->position;
    size_t cells = cells_of(given.shape);
    given.shape = guarded_shape(it, given.shape);
    given.view = input(given.view, MOST_CELLS, cells);
    const noguess_position *position = argument(it, &given, sizeof given);
    if (it->call == HINT) {
        noguess_steps *steps = struct_for(it, sizeof *steps);
        answer->status = noguess_hint(engine, position, steps);
        note_steps(answer, it, steps);
    } else if (it->call == HINT_CELL) {
        noguess_steps *steps = struct_for(it, sizeof *steps);
        int8_t *two = array_for(it, 2, 2 * cells);
        answer->status =
            noguess_hint_cell(engine, position, it->click.row, it->click.column, steps, two);
        note_steps(answer, it, steps);
        if (answer->status != NOGUESS_NO || !two) return;
        size_t cell = (size_t)it->click.row * given.shape.width + it->click.column;
        require_fit(&given, two), require_fit(&given, two + cells);
        REQUIRE(two[cell] != NOGUESS_MINE && two[cells + cell] == NOGUESS_MINE);
    } else if (it->call == SAMPLE) {
        noguess_draw draw = it->draw;
        draw.size += it->size_error, draw.count %= 5;
        size_t count = draw.count < 0 ? 0 : draw.count;
        int8_t *numbers = array_for(it, 2, count * cells);
        answer->status = noguess_sample(engine, position, it->omits[1] ? NULL : &draw, numbers);
        if (!is_verdict(answer->status)) return;
        note(answer, numbers, count * cells);
        for (size_t at = 0; at < count; at++) require_fit(&given, numbers + at * cells);
    } else if (it->call == REDRAW) {
        noguess_click click = it->click;
        click.size += it->size_error;
        int8_t *numbers = array_for(it, 2, cells);
        for (size_t at = 0; numbers && at < cells; at++) numbers[at] = it->numbers[at % MOST_CELLS];
        answer->status = noguess_redraw(engine, position, it->omits[1] ? NULL : &click, numbers);
        if (!is_verdict(answer->status)) return;
        note(answer, numbers, cells);
        if (!it->is_mutated) require_fit(&given, numbers);
    } else if (it->call == DEDUCE) {
        int8_t *proved = array_for(it, 1, cells), *layout = array_for(it, 2, cells);
        if (!is_verdict(answer->status = noguess_deduce(engine, position, proved, layout))) return;
        note(answer, proved, cells); /* Any layout that fits will do, so those may differ. */
        for (size_t cell = 0; proved && cell < cells; cell++) {
            if (proved[cell] == NOGUESS_UNPROVED) continue;
            REQUIRE(!layout || layout[cell] == proved[cell]);
            REQUIRE(it->is_mutated ||
                    (proved[cell] == NOGUESS_IS_MINE) == (it->numbers[cell] == NOGUESS_MINE));
        }
    } else if (it->call == CHANCES) {
        double *chances = array_for(it, 1, cells * sizeof(double)), sum = 0;
        if (!is_verdict(answer->status = noguess_probabilities(engine, position, chances))) return;
        note(answer, chances, cells * sizeof(double));
        for (size_t cell = 0; cell < cells; cell++) {
            REQUIRE(given.view[cell] >= 0 || given.view[cell] == NOGUESS_BLANK
                        ? isnan(chances[cell])
                        : chances[cell] >= 0 && chances[cell] <= 1);
            sum += isnan(chances[cell]) ? 0 : chances[cell];
        }
        REQUIRE(fabs(sum - given.mines) < 1e-6);
    } else {
        noguess_choice *choice = struct_for(it, sizeof *choice);
        double *wins = array_for(it, 2, cells * sizeof(double));
        if (!is_verdict(answer->status = noguess_guess(engine, position, choice, wins))) return;
        note(answer, choice, sizeof *choice), note(answer, wins, cells * sizeof(double));
        int face = given.view[choice->row * given.shape.width + choice->column];
        REQUIRE((face == NOGUESS_COVERED || face == NOGUESS_FLAG) && choice->safety > 0);
    }
}

/* The engine is stopped once it has asked `patience` times, since some requests can never be met.
 */
static Answer put(Case *it, noguess_engine *engine, int patience) {
    Answer answer = {0};
    REQUIRE(noguess_set_stop(engine, stop_when_spent, &patience) ==
            (engine ? NOGUESS_OK : NOGUESS_BAD_INPUT));
    (it->call < VERIFY ? put_request
     : it->call < HINT ? put_board
                       : put_position)(&answer, it, engine);
    noguess_set_stop(engine, NULL, NULL);
    release_buffers();

    const char *message = noguess_message(engine);
    const noguess_problem *problem = noguess_last_problem(engine);
    answer.code = problem ? problem->code : NOGUESS_NO_ROOM;
    if (getenv("FUZZ_VERBOSE"))
        printf("%ld %s %dx%d lattice %d: %d %s\n", seed, NAMES[it->call], shape_of(it)->width,
               shape_of(it)->height, shape_of(it)->lattice, answer.status, message);
    REQUIRE(answer.status >= NOGUESS_OK && answer.status <= NOGUESS_GAVE_UP);
    REQUIRE(is_verdict(answer.status) == (answer.code == NOGUESS_NO_PROBLEM));
    REQUIRE(answer.code != NOGUESS_STOPPED || (patience < 0 && answer.status == NOGUESS_GAVE_UP));
    if (is_verdict(answer.status)) {
        REQUIRE(!*message);
        return answer;
    }
    REQUIRE(strlen(message) > 10 && message[strlen(message) - 1] == '.' && !strchr(message, '{'));
    REQUIRE(answer.code != NOGUESS_CLASH || it->is_mutated);
    if (answer.code == NOGUESS_INVALID) note(&answer, message, strlen(message));
    if (answer.code == NOGUESS_CLASH)
        note_cells(&answer, it, problem->cells, problem->cell_count, false);
    REQUIRE(noguess_describe(engine, &(noguess_board){0}, NULL) == NOGUESS_BAD_INPUT);
    return answer;
}

typedef struct {
    pthread_t thread;
    long first, end, stride;
    long statuses[CALLS][NOGUESS_GAVE_UP + 1];
} Worker;

static void *work(void *given) {
    Worker *worker = given;
    size_t most = noguess_workspace_size(LONGEST_SIDE, LONGEST_SIDE) + NOGUESS_ROOM_TO_GUESS;
    Region for_veteran = fence(most), for_fresh = fence(most);
    memset(for_fresh.start, 0xA5, for_fresh.size);
    noguess_engine *veteran = noguess_open(for_veteran.start, for_veteran.size);
    Case *it = malloc(sizeof *it);
    REQUIRE(veteran && it);

    for (seed = worker->first; seed < worker->end; seed += worker->stride) {
        alarm(SECONDS_FOR_A_HANG);
        random_state = (uint64_t)seed, random_state = random_word();
        make_case(it, veteran);
        size_t promised = noguess_workspace_size(shape_of(it)->width, shape_of(it)->height);
        promised += it->call == GUESS ? NOGUESS_ROOM_TO_GUESS : 0;
        size_t size = promised && promised <= most ? promised : most;
        if (one_in(5)) size = (size_t)below(1 + (int)(size >> below(10)));
        noguess_engine *engine = noguess_open(against_a_fence(for_fresh, size), size);

        Answer fresh = put(it, engine, below(2)), seasoned = put(it, veteran, below(2));
        worker->statuses[it->call][seasoned.status]++;
        bool may_be_tangled = it->call >= SAMPLE && fresh.status == NOGUESS_GAVE_UP;
        REQUIRE(fresh.code != NOGUESS_NO_ROOM || size < promised || !promised || may_be_tangled);
        if (fresh.code < NOGUESS_NO_ROOM && seasoned.code < NOGUESS_NO_ROOM)
            REQUIRE(fresh.status == seasoned.status && fresh.digest == seasoned.digest);
    }
    free(it);
    return NULL;
}

int main(int count, char **words) {
    long cases = count > 1 ? atol(words[1]) : 1000, threads = count > 2 ? atol(words[2]) : 3;
    long first = count > 3 ? atol(words[3]) : 0;
    page = (size_t)sysconf(_SC_PAGESIZE);
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGSEGV, report_signal), signal(SIGBUS, report_signal), signal(SIGFPE, report_signal);
    signal(SIGILL, report_signal), signal(SIGALRM, report_signal);

    REQUIRE(!noguess_open(NULL, 1 << 20) && !noguess_last_problem(NULL));
    noguess_request_init(NULL, 1, 1, 0), noguess_board_init(NULL, 1, 1, NULL);
    noguess_position_init(NULL, 1, 1, 0, NULL), noguess_init(output(0), 0);

    Worker *workers = calloc((size_t)threads, sizeof *workers);
    pthread_attr_t attributes;
    REQUIRE(workers && !pthread_attr_init(&attributes) &&
            !pthread_attr_setstacksize(&attributes, STACK_BYTES));
    for (long at = 0; at < threads; at++) {
        workers[at] = (Worker){.first = first + at, .end = first + cases, .stride = threads};
        REQUIRE(!pthread_create(&workers[at].thread, &attributes, work, &workers[at]));
    }
    for (long at = 0; at < threads; at++) pthread_join(workers[at].thread, NULL);

    printf("%-14s%9s%9s%9s%9s\n", "call", "ok", "no", "refused", "gave-up");
    for (int call = 0; call < CALLS; call++) {
        printf("%-14s", NAMES[call]);
        for (int status = 0; status <= NOGUESS_GAVE_UP; status++) {
            long sum = 0;
            for (long at = 0; at < threads; at++) sum += workers[at].statuses[call][status];
            printf("%9ld", sum);
        }
        puts("");
    }
    return 0;
}

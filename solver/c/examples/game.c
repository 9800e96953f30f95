/* Minesweeper in a terminal, on a board that never needs a guess. With `kind` or `cruel`, the mines
 * are ordinary ones, but a forced guess is always safe.
 *
 *     cc game.c -I FOLDER FOLDER/libnoguess.a -o game && ./game [SEED [kind|cruel]]
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "noguess.h"

enum { WIDTH = 9, HEIGHT = 9, MINES = 10, CELLS = WIDTH * HEIGHT };

static int8_t numbers[CELLS]; /* The board, which is made at the first click. */
static int8_t view[CELLS];    /* What the player sees. */
static int opened;
static int luck = NOGUESS_PLAIN;

static int is_on_board(int row, int column) {
    return row >= 0 && row < HEIGHT && column >= 0 && column < WIDTH;
}

static void show(void) {
    printf("\n  ");
    for (int column = 0; column < WIDTH; column++) printf(" %d", column);
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell % WIDTH == 0) printf("\n%d ", cell / WIDTH);
        printf(" %c", view[cell] == NOGUESS_COVERED ? '#'
                      : view[cell] == NOGUESS_FLAG  ? 'F'
                                                    : ".12345678"[view[cell]]);
    }
    puts("");
}

static void open_cell(int row, int column) {
    int cell = row * WIDTH + column;
    if (!is_on_board(row, column) || view[cell] >= 0) return;
    view[cell] = numbers[cell];
    opened++;
    for (int around = 0; around < 9 && numbers[cell] == 0; around++)
        open_cell(row + around / 3 - 1, column + around % 3 - 1);
}

static int deal(noguess_engine *engine, int row, int column, int64_t seed) {
    noguess_request request;
    noguess_request_init(&request, WIDTH, HEIGHT, MINES);
    request.start_row = row, request.start_column = column, request.seed = seed;
    if (luck != NOGUESS_PLAIN) request.method = NOGUESS_UNVERIFIED;
    return noguess_generate(engine, &request, numbers);
}

/* Before each later click on a covered cell, let luck move the mines that cannot be seen. */
static int try_luck(noguess_engine *engine, int row, int column, int64_t seed) {
    noguess_position position;
    noguess_click click;
    if (luck == NOGUESS_PLAIN || view[row * WIDTH + column] >= 0) return NOGUESS_OK;
    noguess_position_init(&position, WIDTH, HEIGHT, MINES, view);
    NOGUESS_INIT(click);
    click.luck = luck, click.row = row, click.column = column, click.seed = seed;
    int status = noguess_redraw(engine, &position, &click, numbers);
    if (status == NOGUESS_NO) puts("That was a forced guess, so it is safe.");
    return status == NOGUESS_NO ? NOGUESS_OK : status;
}

static void list(const char *label, const int32_t *cells, int count) {
    if (count) printf("%s", label);
    for (int at = 0; at < count; at++) printf(" %d,%d", cells[at] / WIDTH, cells[at] % WIDTH);
}

/* The engine is given only the view, so a hint cannot cheat. */
static void give_hint(noguess_engine *engine) {
    noguess_position position;
    noguess_steps hint;
    noguess_position_init(&position, WIDTH, HEIGHT, MINES, view);
    NOGUESS_INIT(hint);
    int status = noguess_hint(engine, &position, &hint);
    if (status != NOGUESS_OK) {
        puts(status != NOGUESS_NO ? noguess_message(engine)
             : opened             ? "Open any cell that may be safe: a forced guess always is."
                                  : "Open any cell: the first is safe.");
        return;
    }
    for (int at = 0; at < hint.step_count; at++) {
        const noguess_step *step = &hint.steps[at];
        printf("Look at%s", step->uses_total ? " the mine total" : "");
        list(step->uses_total ? " and" : "", step->clues, step->clue_count);
        list(". Mines:", step->mine_cells, step->mine_count);
        list(". Safe:", step->safe_cells, step->safe_count);
        puts(".");
    }
}

/* Returns the program's status. */
static int play(noguess_engine *engine, int64_t seed) {
    char line[80];
    int row, column;
    memset(view, NOGUESS_COVERED, sizeof view);
    while (opened < CELLS - MINES) {
        show();
        puts("ROW,COL opens a cell, f ROW,COL flags it, and h gives a hint.");
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin)) return 0;

        if (line[0] == 'h') {
            give_hint(engine);
        } else if (sscanf(line + (line[0] == 'f'), "%4d ,%4d", &row, &column) != 2 ||
                   !is_on_board(row, column)) {
            puts("That is no cell of this board.");
        } else if (line[0] == 'f') {
            int8_t *face = &view[row * WIDTH + column];
            if (*face < 0) *face = *face == NOGUESS_FLAG ? NOGUESS_COVERED : NOGUESS_FLAG;
        } else if ((opened ? try_luck : deal)(engine, row, column, seed) != NOGUESS_OK) {
            puts(noguess_message(engine));
            return 2;
        } else if (numbers[row * WIDTH + column] == NOGUESS_MINE) {
            puts("That was a mine.");
            return 1;
        } else {
            open_cell(row, column);
        }
    }
    show();
    puts("You won.");
    return 0;
}

int main(int count, char **words) {
    if (count > 2) luck = strcmp(words[2], "kind") ? NOGUESS_CRUEL : NOGUESS_KIND;
    if (luck == NOGUESS_CRUEL && strcmp(words[2], "cruel")) {
        puts("The luck must be kind or cruel.");
        return 2;
    }
    size_t size = noguess_workspace_size(WIDTH, HEIGHT);
    void *memory = malloc(size);
    int status =
        play(noguess_open(memory, size), count > 1 ? atoll(words[1]) : (int64_t)time(NULL));
    free(memory);
    return status;
}

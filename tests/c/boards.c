/* Prints a digest of some seeded boards and of what the engine says about them. Every platform must
 * print the same. It leaves the C library to `main`, so that bare WebAssembly can call `digest`
 * alone. */
#include "noguess.h"

static char memory[8000000 + NOGUESS_ROOM_TO_GUESS];
static int8_t numbers[70 * 70], view[70 * 70];
static double chances[70 * 70];

static uint32_t sum;

static void note(const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at++) sum = (sum ^ ((const uint8_t *)bytes)[at]) * 16777619u;
}

static int always_stop(void *count) { return ++*(int *)count; }

/* It is 0 if any call fails. */
uint32_t digest(void) {
    static const int32_t requests[][5] = {
        {9, 9, 10, NOGUESS_GRID, NOGUESS_AUTO},      {30, 16, 99, NOGUESS_GRID, NOGUESS_AUTO},
        {30, 20, 130, NOGUESS_GRID, NOGUESS_AUTO},   {70, 10, 90, NOGUESS_GRID, NOGUESS_REJECT},
        {70, 70, 900, NOGUESS_GRID, NOGUESS_REPAIR}, {12, 12, 30, NOGUESS_HEX, NOGUESS_REPAIR},
        {8, 8, 14, NOGUESS_TORUS, NOGUESS_WALK},     {9, 9, 12, NOGUESS_KNIGHT, NOGUESS_REJECT}};
    noguess_engine *engine = noguess_open(memory, sizeof memory);
    noguess_request request;
    for (int turn = 0; turn < 5 * 8; turn++) {
        const int32_t *asked = requests[turn % 8];
        int cells = asked[0] * asked[1];
        noguess_board board;
        noguess_rating rating;
        noguess_position position;
        noguess_steps hint;
        NOGUESS_INIT(rating), NOGUESS_INIT(hint);
        noguess_request_init(&request, asked[0], asked[1], asked[2]);
        request.shape.lattice = asked[3], request.method = asked[4], request.seed = 7,
        request.index = turn;
        if (noguess_generate(engine, &request, numbers) || noguess_describe(engine, &board, NULL) ||
            noguess_verify(engine, &board, NULL) || noguess_rate(engine, &board, &rating))
            return 0;

        for (int cell = 0; cell < cells; cell++)
            view[cell] = cell < cells / 2 ? numbers[cell] : NOGUESS_COVERED;
        noguess_position_init(&position, asked[0], asked[1], asked[2], view);
        position.shape.lattice = asked[3];
        if (noguess_probabilities(engine, &position, chances) ||
            noguess_hint(engine, &position, &hint) > NOGUESS_NO)
            return 0;
        note(numbers, cells), note(&rating, sizeof rating), note(chances, cells * sizeof *chances);
        for (int at = 0; at < hint.step_count; at++)
            note(hint.steps[at].clues, 4 * hint.steps[at].clue_count);
        noguess_draw draw = {sizeof draw, 1, 7, turn};
        if (noguess_sample(engine, &position, &draw, numbers)) return 0;
        note(numbers, cells);
    }

    noguess_position corner;
    noguess_choice choice;
    for (int cell = 0; cell < 81; cell++) view[cell] = cell ? NOGUESS_COVERED : 1;
    noguess_position_init(&corner, 9, 9, 10, view), NOGUESS_INIT(choice);
    if (noguess_guess(engine, &corner, &choice, NULL)) return 0;
    note(&choice, sizeof choice);

    int questions = 0;
    noguess_set_stop(engine, always_stop, &questions);
    noguess_request_init(&request, 30, 16, 240), request.method = NOGUESS_REJECT;
    return noguess_generate(engine, &request, numbers) == NOGUESS_GAVE_UP && questions == 1 ? sum
                                                                                            : 0;
}

#ifndef __wasm__
#include <stdio.h>

int main(void) { printf("%lu\n", (unsigned long)digest()); }
#endif

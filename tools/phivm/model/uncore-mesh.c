/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the way of a cache line over the mesh
 *
 * A packet goes vertically first. A stop counts those that pass or arrive, and
 * not those that it sends. Which controller sits at which stop is invented.
 */
#include "qemu/osdep.h"
#include "uncore.h"

#define ROWS                9
#define COLUMNS             6
#define CHAS                38
#define NO_CHA              (-1)
#define CHANNELS_PER_IMC    3

typedef struct Stop {
    int row, column;
} Stop;

static const int8_t cha_at[ROWS][COLUMNS] = {
    { NO_CHA, NO_CHA, NO_CHA, NO_CHA, NO_CHA, NO_CHA },
    { 0, 12, NO_CHA, NO_CHA, 13, 29 },
    { 4, 16, 28, 1, 17, 33 },
    { 8, 20, 32, 5, 21, 37 },
    { NO_CHA, 24, 36, 9, 25, NO_CHA },
    { 2, 14, 26, 3, 15, 27 },
    { 6, 18, 30, 7, 19, 31 },
    { 10, 22, 34, 11, 23, 35 },
    { NO_CHA, NO_CHA, NO_CHA, NO_CHA, NO_CHA, NO_CHA },
};

static const Stop edcs[] = {
    { 0, 0 }, { 0, 1 }, { 0, 4 }, { 0, 5 },
    { 8, 0 }, { 8, 1 }, { 8, 4 }, { 8, 5 },
};
static const Stop imcs[] = { { 4, 0 }, { 4, 5 } };

static Stop stop_of_cpu(const PhiState *phi, unsigned apic_id)
{
    unsigned shift = phi->guesses[PHI_TILE_CHA_OTHER] ? CHAS / 2 : 0;
    int cha = (apic_id / phi->ids_per_tile + shift) % CHAS;
    Stop stop = { 0, 0 };

    while (cha_at[stop.row][stop.column] != cha) {
        stop.column = (stop.column + 1) % COLUMNS;
        stop.row += !stop.column;
    }
    return stop;
}

/* Takes one step, and returns the way as the new stop calls it. */
static PhiAction step_towards(Stop *at, Stop goal)
{
    bool rightwards = at->column < goal.column;

    if (at->row < goal.row) {
        at->row++;
        return PHI_DATA_VERTICAL0 << 2;
    }
    if (at->row > goal.row) {
        at->row--;
        return PHI_DATA_VERTICAL0;
    }
    at->column += rightwards ? 1 : -1;
    /* Every other column is a mirror image. */
    return PHI_DATA_HORIZONTAL0 << (rightwards != at->column % 2 ? 2 : 0);
}

void phi_mesh_carry(PhiUncore *uncore, const PhiRequest *request, bool mcdram)
{
    unsigned channels = CHANNELS_PER_IMC * ARRAY_SIZE(imcs);
    Stop memory = mcdram ? edcs[request->line % ARRAY_SIZE(edcs)]
                         : imcs[request->line % channels / CHANNELS_PER_IMC];
    Stop tile = stop_of_cpu(uncore->phi, request->cpu);
    bool outwards = request->action == PHI_WRITE_BACK;
    Stop at = outwards ? tile : memory, goal = outwards ? memory : tile;
    bool odd = request->line / ARRAY_SIZE(edcs) % 2;

    while (at.row != goal.row || at.column != goal.column) {
        PhiAction way = step_towards(&at, goal);
        int cha = cha_at[at.row][at.column];

        if (cha != NO_CHA) {
            phi_box_count(uncore->first[PHI_CHA] + cha, request, way << odd,
                          false);
        }
    }
}

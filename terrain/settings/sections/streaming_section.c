#include "settings/section.h"
#include "settings/values.h"

#define ROW(...) TRN_ROW(trn_streaming_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(ram_mb, TRN_INTEGER, "256"), TRN_RANGE(8, 1048576),
     .help = "MiB of RAM for tiles. It counts when a world is made."},
    {ROW(gpu_mb, TRN_INTEGER, "128"), TRN_RANGE(4, 65536),
     .help = "MiB of GPU memory for tiles. It counts when a world is made."},
    {ROW(edits_gpu_mb, TRN_INTEGER, "64"), TRN_RANGE(8, 128),
     .help = "MiB of GPU memory for what brushes and shapes have done. None is taken until the "
             "first such edit is drawn, and it counts then."},
    {ROW(expect_edits, TRN_SWITCH, "off"),
     .help =
         "Takes that memory, and compiles the shaders that draw those edits, from the start. "
         "Turn it on in a game that edits during play, or its first edit makes one slow frame."},
    {ROW(uploads_per_frame, TRN_INTEGER, "8"), TRN_RANGE(1, 4096),
     .help = "The most tiles that one update sends to the GPU."},
    {ROW(reads_in_flight, TRN_INTEGER, "16"), TRN_RANGE(1, 256),
     .help = "The most reads of the map that streaming has under way at once. More hide the delay "
             "of slow storage. Each takes 128 KiB, and a thread if reads block and are slow. It "
             "counts when a world is made."},
    {ROW(work_ms, TRN_NUMBER, "4"), TRN_RANGE(0.1, 60000),
     .help = "With no threads and no job hook: the milliseconds in each 60th of a second that "
             "loading tiles may take, and in each update, plants. It counts when a world is made."},
    {ROW(texel_pixels, TRN_NUMBER, "2"), TRN_RANGE(0.25, 4096),
     .help = "How many pixels a texel of normals or imagery may span on screen before a finer "
             "tile is wanted."},
};

const trn_section trn_streaming_section = {
    .name = "streaming",
    .help = "Hard budgets. One that is too small for the view costs detail.",
    .size = sizeof(trn_streaming_values),
    TRN_ROWS(rows),
};

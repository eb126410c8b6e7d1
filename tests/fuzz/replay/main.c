/* Stands in for libFuzzer: gives a target each file that is named on the command line. */
#include <stdio.h>

#include "base/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv)
{
    trn_host host;
    terrain_error error;
    if (argc < 2 || !trn_host_init(&host, NULL, &error)) {
        (void)fprintf(stderr, "Usage: %s FILE...\n", argv[0]);
        return 2;
    }
    for (int i = 1; i < argc; i++) {
        size_t size = 0;
        uint8_t *data = trn_read_whole(&host, argv[i], SIZE_MAX - 1, &size, &error);
        if (!data) {
            (void)fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        (void)fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(data, size);
        trn_free(&host, data);
    }
    return 0;
}

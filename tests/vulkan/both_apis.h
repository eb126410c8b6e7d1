/* The showcase once with each API. The tests of pictures share the two, as compiling is slow. */
#ifndef TESTS_VULKAN_BOTH_APIS_H
#define TESTS_VULKAN_BOTH_APIS_H

#include "vulkan/showcase.h"

enum {
    FRAMES_IN_FLIGHT = 3
};

extern showcase with_opengl, with_vulkan;

/* Changes the settings of both. */
void both_set(const char *settings);
/* cmocka's set-up of a test: the natural look, and the usual camera and target. */
int both_reset(void **state);
void vulkan_retarget(vk_target_desc target);

int test_conventions(void);
int test_shadows(void);
int test_host_shading(void);
int test_frames_in_flight(void);
int test_agreement(void);

#endif

/* A function loader that stands between terrain and Vulkan, to count calls and to fail them. */
#ifndef TESTS_VULKAN_DRIVER_SPY_H
#define TESTS_VULKAN_DRIVER_SPY_H

#include "vulkan/host_context.h"

typedef struct driver_spy {
    /* No shader or pipeline reaches the driver, and so no draw does. That is much faster. */
    bool draws_nothing;
    /* The call to fail, as `fallible_calls` counts them; 0 for none. */
    uint64_t failing_call;
    bool keeps_failing;
    VkResult failure;
    /* What terrain was given, and must pass on. */
    const VkAllocationCallbacks *allocator;
    VkPipelineCache cache;

    uint64_t fallible_calls, failed_calls;
    uint64_t objects_made, pipelines_made;
    int64_t live_objects;
    /* Asking for a way to submit, to wait, or to allocate unseen; and passing on the wrong thing.
     */
    int offences;
} driver_spy;

extern driver_spy spy;

PFN_vkVoidFunction VKAPI_CALL spy_loader(VkInstance instance, const char *name);

#endif

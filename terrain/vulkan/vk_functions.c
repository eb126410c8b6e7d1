#include "vk_functions.h"

static PFN_vkVoidFunction needed(PFN_vkVoidFunction found, const char *name, const char **missing)
{
    if (!found)
        *missing = name;
    return found;
}

#define LOAD_FROM_INSTANCE(name)                                                                   \
    api->name = (PFN_vk##name)needed(host->get_instance_proc_addr(host->instance, "vk" #name),     \
                                     "vk" #name, &missing);
#define LOAD_FROM_DEVICE(name)                                                                     \
    api->name = (PFN_vk##name)needed(api->GetDeviceProcAddr(host->device, "vk" #name), "vk" #name, \
                                     &missing);
#define LOAD_IF_ENABLED(name)                                                                      \
    api->name = (PFN_vk##name)api->GetDeviceProcAddr(host->device, "vk" #name);

const char *trn_vk_load(trn_vk_functions *api, const terrain_vulkan_desc *host)
{
    const char *missing = NULL;
    TRN_VK_INSTANCE_FUNCTIONS(LOAD_FROM_INSTANCE)
    if (missing)
        return missing;
    TRN_VK_DEVICE_FUNCTIONS(LOAD_FROM_DEVICE)
    TRN_VK_CAPTURE_FUNCTIONS(LOAD_IF_ENABLED)
    return missing;
}

#include "vulkan/host_context.h"

#include "system/fail.h"

enum {
    MOST_LISTED = 32
};

bool vk_succeeded(VkResult result, const char *what, terrain_error *error)
{
    const bool memory =
        result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return result == VK_SUCCESS ||
           DEMO_FAIL(error, memory ? TERRAIN_ERROR_MEMORY : TERRAIN_ERROR_GRAPHICS,
                     "Vulkan could not %s (%sVkResult %d).", what, memory ? "out of memory, " : "",
                     (int)result);
}

static VkBool32 VKAPI_CALL pass_on(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                   const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)types;
    const vk_context_desc *desc = user;
    desc->report(desc->user, data->pMessage);
    return VK_FALSE;
}

static bool no_driver(terrain_error *error)
{
    return DEMO_FAIL(
        error, TERRAIN_ERROR_GRAPHICS,
        "No device offers Vulkan 1.1. Install the Vulkan loader, and the GPU's driver or "
        "Mesa's software one.");
}

static bool make_instance(vk_context *self, terrain_error *error)
{
    const vk_context_desc *desc = &self->desc;
    if (gladLoaderLoadVulkan(NULL, NULL, NULL) < GLAD_MAKE_VERSION(1, 1))
        return no_driver(error);

    const char *extensions[MOST_LISTED + 2] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                               VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    uint32_t count = desc->report ? 2 : 0;
    for (uint32_t i = 0; i < desc->extension_count && i < MOST_LISTED; i++)
        extensions[count++] = desc->extensions[i];
    const VkValidationFeaturesEXT checks = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &(VkValidationFeatureEnableEXT){
            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = desc->least ? VK_API_VERSION_1_1
                                                                     : VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pNext = desc->report ? &checks : NULL,
                                       .pApplicationInfo = &application,
                                       .enabledLayerCount = desc->report != NULL,
                                       .ppEnabledLayerNames =
                                           &(const char *){"VK_LAYER_KHRONOS_validation"},
                                       .enabledExtensionCount = count,
                                       .ppEnabledExtensionNames = extensions};
    const VkResult result = vkCreateInstance(&info, NULL, &self->instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return no_driver(error);
    if (!vk_succeeded(result, desc->report ? "start with its validation layer" : "start", error))
        return false;
    gladLoaderLoadVulkan(self->instance, NULL, NULL);

    const VkDebugUtilsMessengerCreateInfoEXT listener = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = pass_on,
        .pUserData = &self->desc};
    return !desc->report || vk_succeeded(vkCreateDebugUtilsMessengerEXT(self->instance, &listener,
                                                                        NULL, &self->messenger),
                                         "listen to its validation layer", error);
}

/* Takes the device if it has a queue that draws, and that presents if there is a window. */
static void try_device(vk_context *self, VkPhysicalDevice device)
{
    VkQueueFamilyProperties families[MOST_LISTED];
    uint32_t count = MOST_LISTED;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (uint32_t i = 0; i < count && !self->physical_device; i++) {
        VkBool32 presents = !self->surface;
        if (self->surface)
            vkGetPhysicalDeviceSurfaceSupportKHR(device, i, self->surface, &presents);
        if (presents && families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) {
            self->physical_device = device;
            self->queue_family = i;
            self->timestamp_bits = families[i].timestampValidBits;
        }
    }
}

static bool choose_device(vk_context *self, terrain_error *error)
{
    static const VkPhysicalDeviceType best_first[] = {
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
        VK_PHYSICAL_DEVICE_TYPE_CPU};
    VkPhysicalDevice devices[MOST_LISTED];
    uint32_t count = MOST_LISTED;
    if (vkEnumeratePhysicalDevices(self->instance, &count, devices) < 0)
        count = 0;
    for (size_t rank = 0; rank < sizeof best_first / sizeof *best_first; rank++)
        for (uint32_t i = 0; i < count && !self->physical_device; i++) {
            vkGetPhysicalDeviceProperties(devices[i], &self->properties);
            if (self->properties.deviceType == best_first[rank] &&
                self->properties.apiVersion >= VK_API_VERSION_1_1)
                try_device(self, devices[i]);
        }
    /* With no VkDevice the functions are the loader's, which serve every context of a program. */
    return (self->physical_device &&
            gladLoaderLoadVulkan(self->instance, self->physical_device, NULL)) ||
           no_driver(error);
}

static void choose_features(vk_context *self)
{
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(self->physical_device, &offered);
    self->features = (VkPhysicalDeviceFeatures){.tessellationShader = offered.tessellationShader,
                                                .samplerAnisotropy = offered.samplerAnisotropy,
                                                .fillModeNonSolid = offered.fillModeNonSolid,
                                                .independentBlend = offered.independentBlend,
                                                .depthClamp = offered.depthClamp};
    /* Each of these two comes with its feature. */
    self->dynamic_rendering = GLAD_VK_VERSION_1_3;
    self->transform_feedback = GLAD_VK_EXT_transform_feedback;
}

static bool make_device(vk_context *self, terrain_error *error)
{
    if (!self->desc.least)
        choose_features(self);
    const char *extensions[2];
    uint32_t count = 0;
    if (self->surface)
        extensions[count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (self->transform_feedback)
        extensions[count++] = VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME;

    VkPhysicalDeviceDynamicRenderingFeatures dynamic = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, NULL, VK_TRUE};
    void *chain = self->dynamic_rendering ? &dynamic : NULL;
    const VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT, chain, VK_TRUE,
        VK_FALSE};
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = self->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = self->transform_feedback ? &feedback : chain,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = count,
                                     .ppEnabledExtensionNames = extensions,
                                     .pEnabledFeatures = &self->features};
    if (!vk_succeeded(vkCreateDevice(self->physical_device, &info, NULL, &self->device),
                      "open the device", error))
        return false;
    vkGetDeviceQueue(self->device, self->queue_family, 0, &self->queue);
    return true;
}

bool vk_context_create(vk_context *context, const vk_context_desc *desc, terrain_error *error)
{
    *context = (vk_context){.desc = desc ? *desc : (vk_context_desc){0}};
    desc = &context->desc;
    return make_instance(context, error) &&
           (!desc->make_surface ||
            desc->make_surface(desc->user, context->instance, &context->surface) ||
            DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS, "Vulkan cannot draw in this window.")) &&
           choose_device(context, error) && make_device(context, error);
}

void vk_context_destroy(vk_context *context)
{
    if (context->device)
        vkDestroyDevice(context->device, NULL);
    if (context->surface)
        vkDestroySurfaceKHR(context->instance, context->surface, NULL);
    if (context->messenger)
        vkDestroyDebugUtilsMessengerEXT(context->instance, context->messenger, NULL);
    if (context->instance)
        vkDestroyInstance(context->instance, NULL);
    *context = (vk_context){0};
}

// What differs between OpenGL's GLSL and Vulkan's. OpenGL matches stages and finds slots by name,
// and SPIR-V has only numbers.

#ifdef VULKAN
#define TRN_LINK(number) layout(location = number)
#define TRN_SLOT(number) layout(set = 0, binding = number)
#define TRN_FED_BACK layout(xfb_buffer = 0, xfb_offset = 0)
#define TRN_VERTEX_NUMBER gl_VertexIndex
#else
#define TRN_LINK(number)
#define TRN_SLOT(number)
#define TRN_FED_BACK
#define TRN_VERTEX_NUMBER gl_VertexID
#endif

#if __VERSION__ >= 400 || __VERSION__ == 320
#define TRN_PRECISE precise
#else
#define TRN_PRECISE
#endif

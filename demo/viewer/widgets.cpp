#include "viewer/widgets.h"

extern "C" {
#include "viewer/places.h"
}

#include <SDL.h>
#include <imgui.h>

#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <cfloat>
#include <cstdlib>
#include <string>

namespace
{

const float font_pixels = 14;
/* Latin, Greek and Cyrillic with their extensions, and punctuation. */
const ImWchar scripts[] = {0x20,   0x52f,  0x1e00, 0x1fff, 0x2010, 0x2030, 0x2116, 0x2116,
                           0x21ba, 0x21ba, 0x2c60, 0x2c7f, 0xa640, 0xa7ff, 0};

struct ui_state {
    float density = 0;
    ImVec2 mouse = {-FLT_MAX, -FLT_MAX};
    bool buttons[2] = {};
    std::string typed;
    ImGuiID typed_in = 0;
    std::string group, places, last_places, listed_places;
    const char *places_file = nullptr;
};

ui_state &state()
{
    return *static_cast<ui_state *>(ImGui::GetIO().UserData);
}

ImVec2 vector_of(ui_point point)
{
    return {point.x, point.y};
}

ImU32 packed(uint32_t colour)
{
    return IM_COL32(colour >> 24, colour >> 16 & 255, colour >> 8 & 255, colour & 255);
}

void scale_for(const window *in)
{
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    char *font = places_font();
    if (font)
        io.Fonts->AddFontFromFileTTF(font, font_pixels * in->density, nullptr, scripts);
    else
        SDL_Log("The viewer's font is missing, so only ASCII and Latin-1 can be shown.");
    SDL_free(font);
    io.FontGlobalScale = 1 / in->pixels_per_unit;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();

    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {8, 8};
    style.ItemSpacing = {4, 4};
    style.Colors[ImGuiCol_PlotLines] = ImColor(packed(UI_ACCENT));
    style.ScaleAllSizes(in->density / in->pixels_per_unit);
    state().density = in->density;
}

/* Notes where the last widget is, for programs that work the viewer from outside. */
bool placed(const char *label, bool result)
{
    if (state().places_file && ImGui::IsItemVisible()) {
        const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
        for (const float number : {low.x, low.y, high.x, high.y})
            state().places += std::to_string(static_cast<int>(number)) + " ";
        state().places += state().group + label + "\n";
    }
    return result;
}

void list_places()
{
    ui_state &self = state();
    /* A new box or list takes a frame to find its size. */
    const bool steady = self.places == self.last_places;
    self.last_places = self.places;
    if (!steady || self.places == self.listed_places)
        return;
    self.listed_places = self.places;
    TERRAIN_DECLARE(terrain_output_desc, desc);
    desc.path = self.places_file;
    terrain_output *output = terrain_output_open(&desc, nullptr);
    if (output && terrain_output_write(output, self.places.data(), self.places.size(), nullptr))
        terrain_output_commit(output, nullptr);
    terrain_output_close(output);
}

ImDrawList *layer(bool on_top)
{
    return on_top ? ImGui::GetWindowDrawList() : ImGui::GetBackgroundDrawList();
}

} // namespace

bool ui_start(const window *in, terrain_error *error)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = new ui_state;
    io.IniFilename = nullptr;
    /* Not SDL_getenv, whose answer lasts on Windows only until its next call. */
    state().places_file = std::getenv("TERRAIN_VIEWER_WIDGETS");
    ImGui_ImplSDL2_InitForOpenGL(in->handle, in->context);
    if (ImGui_ImplOpenGL3_Init("#version 330 core"))
        return true;
    *error = {TERRAIN_ERROR_GRAPHICS, "Dear ImGui cannot load OpenGL. Is libGL installed?"};
    return false;
}

void ui_stop(void)
{
    if (!ImGui::GetCurrentContext())
        return;
    if (ImGui::GetIO().BackendRendererUserData)
        ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    delete &state();
    ImGui::DestroyContext();
}

void ui_feed(const SDL_Event *event)
{
    ImGui_ImplSDL2_ProcessEvent(event);
    if (event->type == SDL_MOUSEMOTION) {
        state().mouse = {static_cast<float>(event->motion.x), static_cast<float>(event->motion.y)};
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        state().mouse = {static_cast<float>(event->button.x), static_cast<float>(event->button.y)};
        state().buttons[event->button.button == SDL_BUTTON_LEFT ? 0 : 1] = event->button.state != 0;
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        ImGui::GetIO().KeyCtrl = (event->key.keysym.mod & KMOD_CTRL) != 0;
        ImGui::GetIO().KeyShift = (event->key.keysym.mod & KMOD_SHIFT) != 0;
    }
}

void ui_begin_frame(const window *in)
{
    ImGui_ImplOpenGL3_NewFrame();
    if (state().density != in->density)
        scale_for(in);
    ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    /* This back end asks where the mouse is now, which after a slow frame is not where it clicked.
     */
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = state().mouse;
    io.MouseDown[0] = state().buttons[0];
    io.MouseDown[1] = state().buttons[1];
#endif
    state().places.clear();
    ImGui::NewFrame();
}

void ui_end_frame(bool draw)
{
    ImGui::Render();
    if (!draw)
        return;
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    list_places();
}

bool ui_wants_mouse(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_is_busy(void)
{
    return ImGui::IsAnyItemActive();
}

float ui_em(void)
{
    return ImGui::GetFontSize();
}

ui_point ui_screen(void)
{
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

void ui_begin_box(const char *name, const ui_box *box)
{
    ImGui::SetNextWindowPos(vector_of(box->at), ImGuiCond_Always, vector_of(box->pivot));
    ImGui::SetNextWindowSize(vector_of(box->size));
    ImGui::SetNextWindowSizeConstraints({0, 0}, ImGui::GetIO().DisplaySize);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(box->colour));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     (box->passive ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar |
                                         ImGuiWindowFlags_NoFocusOnAppearing
                                   : 0));
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(box->size.x > 0 ? 0 : ui_screen().x - 2 * ui_em());
}

void ui_end_box(void)
{
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void ui_begin_list(const char *name, float height)
{
    ImGui::BeginChild(name, {0, height});
    ImGui::PushTextWrapPos(0);
    ImGui::PushItemWidth(-7 * ui_em());
}

void ui_end_list(void)
{
    ImGui::PopItemWidth();
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
}

void ui_begin_group(const char *name)
{
    ImGui::PushID(name);
    state().group = name;
}

void ui_end_group(void)
{
    ImGui::PopID();
    state().group.clear();
}

void ui_same_line(void)
{
    ImGui::SameLine();
}

void ui_column(float x)
{
    ImGui::SameLine(x);
}

void ui_width(float width)
{
    ImGui::SetNextItemWidth(width);
}

float ui_room(void)
{
    return ImGui::GetContentRegionAvail().x;
}

void ui_text(uint32_t colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ImGui::TextColoredV(ImColor(packed(colour)), format, arguments);
    va_end(arguments);
}

void ui_heading(const char *text)
{
    ImGui::Spacing();
    ui_text(UI_ACCENT, "%s", text);
    ImGui::Separator();
}

void ui_tooltip(const char *text)
{
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(24 * ui_em());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool ui_section(const char *label, bool open_at_first)
{
    return placed(
        label, ImGui::CollapsingHeader(label, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
}

bool ui_button(const char *label, bool enabled)
{
    ImGui::BeginDisabled(!enabled);
    const bool pressed = placed(label, ImGui::Button(label));
    ImGui::EndDisabled();
    return pressed;
}

bool ui_choice(const char *label, bool chosen, float width)
{
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
    const bool pressed = ImGui::Button(label, {width - ImGui::GetStyle().ItemSpacing.x, 0});
    ImGui::PopStyleColor();
    return placed(label, pressed);
}

bool ui_row(const char *text)
{
    /* Not as the label, where "##" in a file's name would hide the rest. */
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(text);
    const bool pressed = ImGui::Selectable("", false, 0, {SDL_max(ui_room(), 8 * ui_em()), 0});
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(corner, packed(UI_BRIGHT), text);
    return placed(text, pressed);
}

bool ui_check(const char *label, bool *value)
{
    return placed(label, ImGui::Checkbox(label, value));
}

bool ui_slider(const char *label, double *value, double low, double high, const char *format,
               bool logarithmic)
{
    const int flags = ImGuiSliderFlags_AlwaysClamp |
                      (logarithmic ? ImGuiSliderFlags_Logarithmic : 0) |
                      (format ? 0 : ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    return placed(label, ImGui::SliderScalar(label, ImGuiDataType_Double, value, &low, &high,
                                             format ? format : "", flags));
}

bool ui_colour(const char *label, float colour[3])
{
    return placed(label, ImGui::ColorEdit3(label, colour));
}

bool ui_field(const char *label, const char *hint, char *text, size_t capacity)
{
    return placed(label, ImGui::InputTextWithHint(label, hint, text, capacity,
                                                  ImGuiInputTextFlags_EnterReturnsTrue |
                                                      ImGuiInputTextFlags_AutoSelectAll));
}

bool ui_value_field(const char *label, char *text, size_t capacity)
{
    if (placed(label, ImGui::InputText(label, text, capacity, ImGuiInputTextFlags_AutoSelectAll))) {
        state().typed = text;
        state().typed_in = ImGui::GetID(label);
    }
    if (!ImGui::IsItemDeactivated() || state().typed_in != ImGui::GetID(label))
        return false;
    state().typed_in = 0;
    SDL_strlcpy(text, state().typed.c_str(), capacity);
    return true;
}

bool ui_begin_menu(const char *label, const char *shown)
{
    return ImGui::BeginCombo(label, shown, shown ? 0 : ImGuiComboFlags_NoPreview) ||
           placed(label, false);
}

void ui_end_menu(void)
{
    ImGui::EndCombo();
}

bool ui_picture(const char *label, uint32_t texture, ui_point size, bool chosen, ui_point *clicked)
{
    const bool pressed = placed(label, ImGui::InvisibleButton(label, vector_of(size)));
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui keeps a texture's name as a pointer. */
    layer(true)->AddImage((ImTextureID) static_cast<uintptr_t>(texture), low, high);
    if (chosen)
        layer(true)->AddRect(low, high, packed(UI_ACCENT), 0, 0, ui_em() / 5);
    if (clicked)
        *clicked = {(ImGui::GetMousePos().x - low.x) / size.x,
                    (ImGui::GetMousePos().y - low.y) / size.y};
    return pressed;
}

ui_point ui_last_corner(void)
{
    return {ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y};
}

void ui_graph(const char *label, const float *values, int count, int first, float low, float high)
{
    ImGui::PlotLines(label, values, count, first, nullptr, low, high, {ui_room(), 3 * ui_em()});
    placed(label, false);
}

void ui_draw_line(ui_point from, ui_point to, uint32_t colour, bool on_top)
{
    layer(on_top)->AddLine(vector_of(from), vector_of(to), packed(UI_SHADE), ui_em() / 3.5f);
    layer(on_top)->AddLine(vector_of(from), vector_of(to), packed(colour), ui_em() / 7);
}

void ui_draw_disc(ui_point centre, float radius, uint32_t colour, bool on_top)
{
    layer(on_top)->AddCircleFilled(vector_of(centre), radius + 1.5f, packed(UI_SHADE));
    layer(on_top)->AddCircleFilled(vector_of(centre), radius, packed(colour));
}

void ui_draw_label(ui_point centre, const char *text, uint32_t colour)
{
    const ImVec2 size = ImGui::CalcTextSize(text);
    const ImVec2 low = {SDL_floorf(centre.x - size.x / 2), SDL_floorf(centre.y - size.y / 2)};
    layer(false)->AddRectFilled({low.x - 2, low.y}, {low.x + size.x + 2, low.y + size.y},
                                packed(UI_SHADE), 3);
    layer(false)->AddText(low, packed(colour), text);
}

#include "viewer/input.h"

#include <math.h>

static const double radians_per_mouse_unit = 0.003;
static const double arrow_radians_per_second = 1.2;

static void set_dragging(input *self, bool dragging)
{
    if (dragging == self->dragging)
        return;
    self->dragging = dragging;
    /* Where the pointer cannot be captured, a drag ends at the edge of the screen. */
    SDL_SetRelativeMouseMode(dragging ? SDL_TRUE : SDL_FALSE);
}

void input_handle(input *self, const SDL_Event *event, bool steers)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        self->held[event->key.keysym.scancode] = steers && event->type == SDL_KEYDOWN;
        self->tapped[event->key.keysym.scancode] |= steers && event->type == SDL_KEYDOWN;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        set_dragging(self, steers && event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        self->has_cursor = true;
        self->cursor = (ui_point){(float)event->motion.x, (float)event->motion.y};
        self->drag[0] += self->dragging ? event->motion.xrel : 0;
        self->drag[1] += self->dragging ? event->motion.yrel : 0;
        break;
    case SDL_MOUSEWHEEL:
        self->wheel += steers ? event->wheel.y : 0;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            self->has_cursor = false;
        else if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            set_dragging(self, false);
        break;
    default:
        break;
    }
}

static bool is_down(const input *self, SDL_Scancode key)
{
    return self->held[key] || self->tapped[key];
}

static double axis(const input *self, SDL_Scancode more, SDL_Scancode less)
{
    return (double)is_down(self, more) - (double)is_down(self, less);
}

camera_input input_take(input *self, double seconds)
{
    const double arrow = arrow_radians_per_second * fmin(seconds, 0.25);
    const camera_input taken = {
        .right = axis(self, SDL_SCANCODE_D, SDL_SCANCODE_A),
        .up = axis(self, SDL_SCANCODE_E, SDL_SCANCODE_Q),
        .forward = axis(self, SDL_SCANCODE_W, SDL_SCANCODE_S),
        .turn = axis(self, SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT) * arrow +
                self->drag[0] * radians_per_mouse_unit,
        .tilt = axis(self, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) * arrow -
                self->drag[1] * radians_per_mouse_unit,
        .wheel = self->wheel,
        .fast = is_down(self, SDL_SCANCODE_LSHIFT) || is_down(self, SDL_SCANCODE_RSHIFT),
        .slow = is_down(self, SDL_SCANCODE_LCTRL) || is_down(self, SDL_SCANCODE_RCTRL)};
    memset(self->tapped, 0, sizeof self->tapped);
    self->drag[0] = self->drag[1] = self->wheel = 0;
    return taken;
}

#include "physics.h"

#include <math.h>

#include "trees.h"

enum {
    MAX_CONTACTS = 4
};

static const double step_seconds = 1.0 / 120;
/* Finer than the map's samples, to follow the curved surface between them. */
static const double field_step = 0.5;
static const double field_reach = 0.5 * (FIELD_POINTS - 1) / 2;

static void read_ground(game_physics *physics, const game_land *land)
{
    TERRAIN_DECLARE(terrain_heightfield, field);
    field.x = physics->field_x - field_reach;
    field.z = physics->field_z - field_reach;
    field.step_x = field.step_z = field_step;
    field.width = field.height = FIELD_POINTS;
    field.heights = physics->heights;
    terrain_read_heightfield(land->world, &field, TERRAIN_WAIT);

    /* ODE has the same axes and order of rows, and puts a field's origin at its middle. */
    const dReal side = (dReal)(2 * field_reach), thickness = 10;
    dGeomHeightfieldDataBuildSingle(physics->field, physics->heights, false, side, side,
                                    FIELD_POINTS, FIELD_POINTS, 1, 0, thickness, false);
    if (physics->ground)
        dGeomDestroy(physics->ground);
    physics->ground = dCreateHeightfield(physics->space, physics->field, true);
    dGeomSetPosition(physics->ground, (dReal)physics->field_x, 0, (dReal)physics->field_z);
    for (int i = 0; i < physics->ball_count; i++)
        dBodyEnable(dGeomGetBody(physics->balls[i]));
}

static void read_trunks(game_physics *physics, const game_land *land)
{
    if (physics->trunks)
        dSpaceDestroy(physics->trunks);
    physics->trunks = dSimpleSpaceCreate(NULL);
    game_trunk trunks[MAX_TRUNKS];
    const size_t count = trees_find_trunks(land->world, physics->field_x, physics->field_z,
                                           field_reach, trunks, MAX_TRUNKS);
    dMatrix3 upright;
    dRFromZAxis(upright, 0, 1, 0);
    for (const game_trunk *trunk = trunks; trunk < trunks + count; trunk++) {
        dGeomID shape = dCreateCapsule(physics->trunks, (dReal)trunk->radius, (dReal)trunk->height);
        dGeomSetRotation(shape, upright);
        dGeomSetPosition(shape, (dReal)trunk->x, (dReal)(trunk->y + trunk->height / 2),
                         (dReal)trunk->z);
    }
}

static bool was_edited(game_physics *physics, const game_land *land)
{
    terrain_area areas[16];
    const size_t count = terrain_poll_changed_areas(
        land->world, &physics->revision, TERRAIN_CHANGE_ANY, areas, sizeof areas / sizeof *areas);
    for (const terrain_area *area = areas; area < areas + count; area++)
        if (fmax(area->x0 - physics->field_x, physics->field_x - area->x1) <= field_reach &&
            fmax(area->z0 - physics->field_z, physics->field_z - area->z1) <= field_reach)
            return true;
    return false;
}

static void keep_ground_current(game_physics *physics, const game_land *land,
                                const double player[3])
{
    const bool edited = was_edited(physics, land);
    const bool left = !physics->ground || hypot(player[0] - physics->field_x,
                                                player[2] - physics->field_z) > field_reach / 4;
    if (left) {
        /* By whole steps, so that the ground under a resting ball stays the same. */
        physics->field_x = field_step * round(player[0] / field_step);
        physics->field_z = field_step * round(player[2] / field_step);
    }
    if (edited || left) {
        read_ground(physics, land);
        read_trunks(physics, land);
    }
}

void physics_open(game_physics *physics, const game_land *land, const double player[3])
{
    dInitODE();
    physics->world = dWorldCreate();
    physics->space = dSimpleSpaceCreate(NULL);
    physics->contacts = dJointGroupCreate(0);
    physics->field = dGeomHeightfieldDataCreate();
    dWorldSetGravity(physics->world, 0, (dReal)-9.81, 0);
    dWorldSetContactSurfaceLayer(physics->world, (dReal)0.002);
    dWorldSetAngularDamping(physics->world, (dReal)0.01);
    dWorldSetAutoDisableFlag(physics->world, true);
    dWorldSetAutoDisableLinearThreshold(physics->world, (dReal)0.05);
    dWorldSetAutoDisableAngularThreshold(physics->world, (dReal)0.1);
    dWorldSetAutoDisableSteps(physics->world, 60);
    keep_ground_current(physics, land, player);
}

void physics_close(game_physics *physics)
{
    if (!physics->world)
        return;
    dJointGroupDestroy(physics->contacts);
    dSpaceDestroy(physics->trunks);
    dSpaceDestroy(physics->space);
    dGeomHeightfieldDataDestroy(physics->field);
    dWorldDestroy(physics->world);
    dCloseODE();
}

void physics_throw(game_physics *physics, const double position[3], const double velocity[3])
{
    dGeomID *ball = &physics->balls[physics->next_ball];
    physics->next_ball = (physics->next_ball + 1) % MAX_BALLS;
    if (!*ball) {
        dMass mass;
        dMassSetSphereTotal(&mass, 1, BALL_RADIUS);
        *ball = dCreateSphere(physics->space, BALL_RADIUS);
        dGeomSetBody(*ball, dBodyCreate(physics->world));
        dBodySetMass(dGeomGetBody(*ball), &mass);
        physics->ball_count++;
    }
    dBodyID body = dGeomGetBody(*ball);
    dBodySetPosition(body, (dReal)position[0], (dReal)position[1], (dReal)position[2]);
    dBodySetLinearVel(body, (dReal)velocity[0], (dReal)velocity[1], (dReal)velocity[2]);
    dBodySetAngularVel(body, 0, 0, 0);
    dBodyEnable(body);
}

static void collide(void *user, dGeomID a, dGeomID b)
{
    game_physics *physics = user;
    /* Rolling friction lets a ball stop on a gentle slope. */
    const dSurfaceParameters surface = {.mode = dContactApprox1 | dContactBounce | dContactRolling,
                                        .mu = 1,
                                        .rho = (dReal)(0.4 * BALL_RADIUS),
                                        .bounce = (dReal)0.4,
                                        .bounce_vel = 1};
    dContactGeom points[MAX_CONTACTS];
    const int count = dCollide(a, b, MAX_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        const dContact contact = {.surface = surface, .geom = points[i]};
        dJointAttach(dJointCreateContact(physics->world, physics->contacts, &contact),
                     dGeomGetBody(a), dGeomGetBody(b));
    }
}

/* A ball beyond the field would fall for ever, so it waits for the field to come back. */
static void hold_distant_balls(const game_physics *physics)
{
    for (int i = 0; i < physics->ball_count; i++) {
        const dReal *position = dGeomGetPosition(physics->balls[i]);
        if (fmax(fabs(position[0] - physics->field_x), fabs(position[2] - physics->field_z)) >
            field_reach - 2 * BALL_RADIUS)
            dBodyDisable(dGeomGetBody(physics->balls[i]));
    }
}

void physics_advance(game_physics *physics, const game_land *land, const double player[3],
                     double seconds)
{
    keep_ground_current(physics, land, player);
    physics->unspent_seconds += seconds;
    while (physics->unspent_seconds >= step_seconds) {
        physics->unspent_seconds -= step_seconds;
        hold_distant_balls(physics);
        dSpaceCollide(physics->space, physics, collide);
        for (int i = 0; i < physics->ball_count; i++)
            dSpaceCollide2(physics->balls[i], (dGeomID)physics->trunks, physics, collide);
        dWorldQuickStep(physics->world, (dReal)step_seconds);
        dJointGroupEmpty(physics->contacts);
    }
}

/* What an object of the ptx front end tells the linker, and the device link, of its device code.
 *
 * The engine links device code when it runs, so to the system's linker it is only text. Each object
 * therefore defines a marker, the symbol NAME.device, for each name that its device code offers,
 * and refers to the marker of each name that it needs. Any linker then takes the right members from
 * archives, and reports what is undefined or defined twice. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

/* The linker leaves it out of programs. */
#define GT_MANIFEST_SECTION ".gputest.manifest"
/* With a manifest's id, the symbol that stops its object's constructors if anything defines it. */
#define GT_REPLACED_PREFIX "gputest.replaced."
/* Starts a symbol that only a device link defines. An object that has fallen back refers to one, so
 * that the device link's object is linked even from an archive. */
#define GT_DEVICE_LINK_PREFIX "gputest.device_link."

typedef struct {
    const char *name;
    const char *caller; /* it is needed only if this is; "" if it always is */
    const char *place;  /* such as "a.cu:3" */
} gt_need;

typedef struct {
    const char *id;
    gt_strings defines, shares, kernels; /* other objects may define the last two too */
    GT_LIST(gt_need) needs;
    bool has_pointers; /* it makes or calls function pointers, which may cross to any file */
    bool is_relocatable;
    /* How it was compiled. Without `dir`, it must not go through the source front end. */
    const char *source, *object, *dir;
    gt_strings arguments;
} gt_manifest;

typedef GT_LIST(gt_manifest) gt_manifests;

/* These add ELF assembly that leaves the current section as it was. */

/* The section and the markers. */
void gt_manifest_assemble(gt_arena *arena, const gt_manifest *manifest, gt_buffer *out);
void gt_manifest_define(const char *symbol, bool is_weak, gt_buffer *out);
/* A linker that lacks the symbol shows `place` in its error. */
void gt_manifest_require(gt_arena *arena, const char *symbol, const char *place, gt_buffer *out);

char *gt_manifest_marker(gt_arena *arena, const char *name);

/* Reads a section's bytes, whatever they are. `ld -r` may have put several manifests in one. */
gt_manifests gt_manifests_read(gt_arena *arena, const char *bytes, size_t size);

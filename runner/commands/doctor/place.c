#include "base/text.h"
#include "doctor/parts.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

static const char *read_text(gt_arena *arena, const char *root, const char *path)
{
    const char *text = gt_fs_read_text(arena, gt_format(arena, "%s%s", root, path));
    return text ? text : "";
}

static const char *find_container(gt_arena *arena, const char *root)
{
    static const struct {
        const char *kind, *variable, *file;
    } signs[] = {
        {"Kubernetes", "KUBERNETES_SERVICE_HOST", NULL},
        {"Apptainer", "APPTAINER_CONTAINER", "/.singularity.d"},
        {"Apptainer", "SINGULARITY_CONTAINER", NULL},
        {"Podman", NULL, "/run/.containerenv"},
        {"Docker", NULL, "/.dockerenv"},
    };
    for (size_t i = 0; i < GT_COUNT(signs); i++) {
        const char *file = signs[i].file ? gt_format(arena, "%s%s", root, signs[i].file) : NULL;
        if ((signs[i].variable && gt_system_getenv(signs[i].variable)) ||
            (file && gt_fs_stat(file).kind != GT_FS_MISSING))
            return signs[i].kind;
    }
    return gt_system_getenv("container");
}

gt_place gt_place_find(gt_arena *arena, const char *root)
{
    const char *kernel = read_text(arena, root, "/proc/sys/kernel/osrelease");
    const char *module = gt_text_trim(arena, read_text(arena, root, "/sys/module/nvidia/version"));
    gt_place place = {
        .container = find_container(arena, root),
        .is_wsl = gt_system_getenv("WSL_DISTRO_NAME") || strstr(kernel, "icrosoft"),
        .slurm_job = gt_system_getenv("SLURM_JOB_ID"),
        .visible_devices = getenv("CUDA_VISIBLE_DEVICES"),
        .kernel_module = *module ? module : NULL,
    };
    place.is_slurm_login = !place.slurm_job && (gt_system_find_program(arena, "sbatch", NULL) ||
                                                gt_system_find_program(arena, "srun", NULL));
    return place;
}

static const char *container_remedy(const char *kind)
{
    if (strcmp(kind, "Kubernetes") == 0)
        return "add 'nvidia.com/gpu: 1' to the container's resources.limits";
    if (strcmp(kind, "Apptainer") == 0)
        return "apptainer exec --nv IMAGE COMMAND";
    return gt_text_equal_nocase(kind, "Podman") ? "podman run --device nvidia.com/gpu=all IMAGE"
                                                : "docker run --gpus all IMAGE";
}

static gt_cause with_reason(gt_arena *arena, gt_cause cause, const char *reason, const char *remedy)
{
    cause.message = gt_format(arena, "%s; %s", cause.message, reason);
    cause.hint = remedy;
    return cause;
}

gt_cause gt_place_advise(gt_arena *arena, const gt_place *place, gt_cause absence)
{
    bool lacks_driver = gt_text_equal(absence.id, GT_CAUSE_DRIVER_MISSING);
    bool is_hidden = gt_text_equal(absence.id, GT_CAUSE_NO_DEVICE_VISIBLE);
    if (gt_text_equal(absence.id, GT_CAUSE_DRIVER_LIBRARY_MISMATCH))
        absence.hint =
            "sudo reboot; if it persists, look for a stray copy: ldconfig -p | grep libcuda";
    if ((!lacks_driver && !is_hidden) || strstr(absence.message, "stub"))
        return absence;
    if (place->is_slurm_login)
        return with_reason(
            arena, absence,
            "this is a Slurm login node, and an extension that is built here may get no "
            "GPU code",
            "srun --gres=gpu:1 --pty gputest doctor");
    if (place->slurm_job && !(lacks_driver && place->container && place->visible_devices))
        return with_reason(
            arena, absence, "this Slurm job may have asked for no GPU",
            "srun --gres=gpu:1 COMMAND, or add '#SBATCH --gres=gpu:1' to the job's script");
    if (is_hidden && place->visible_devices)
        absence.hint = "unset CUDA_VISIBLE_DEVICES";
    else if (place->is_wsl && !place->container)
        return with_reason(
            arena, absence, "WSL takes its driver from Windows",
            "install the NVIDIA driver in Windows, not here, then run: wsl --shutdown");
    else if (place->container)
        return with_reason(arena, absence, "this container may have been started without GPUs",
                           container_remedy(place->container));
    else if (lacks_driver && !gt_system_is("linux"))
        absence.hint = gt_system_is("macos")
                           ? "macOS has no NVIDIA driver: kernels run on sim"
                           : "if this machine has an NVIDIA GPU, install its driver";
    else if (lacks_driver)
        absence.hint = "if this machine has an NVIDIA GPU: sudo ubuntu-drivers install, or your "
                       "system's way to install its driver";
    return absence;
}

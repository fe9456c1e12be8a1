/* Faults come as exceptions. A fiber of its own stands in for the signal stack. */
#include "system.h"

#include <windows.h>

static gt_sim_signal_handler *signal_handler;
static _Thread_local void *rescuer, *overflowed;

static void WINAPI rescue(void *unused)
{
    (void)unused;
    for (;;) {
        signal_handler(GT_SIM_BAD_DEPTH, NULL);
        SwitchToFiber(overflowed);
    }
}

static void see_overflow(void)
{
    if (!rescuer)
        return;
    overflowed = GetCurrentFiber();
    SwitchToFiber(rescuer);
}

/* The address is all ones after a general protection fault. */
static void see_access(ULONG_PTR address)
{
    signal_handler(address == ~(ULONG_PTR)0 ? GT_SIM_BAD_ALIGNMENT : GT_SIM_BAD_ADDRESS,
                   (void *)address);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *fault = exception->ExceptionRecord;
    if (!IsThreadAFiber()) /* so it runs no kernel */
        return EXCEPTION_CONTINUE_SEARCH;
    switch (fault->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW:
        see_overflow();
        break;
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
        see_access(fault->ExceptionInformation[1]);
        break;
    case EXCEPTION_DATATYPE_MISALIGNMENT:
        signal_handler(GT_SIM_BAD_ALIGNMENT, NULL);
        break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
        signal_handler(GT_SIM_BAD_DIVISION, NULL);
        break;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
        signal_handler(GT_SIM_BAD_INSTRUCTION, NULL);
        break;
    default:
        break;
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

/* It goes last, after the handler that commits reserved pages. */
void gt_sim_signals_catch(gt_sim_signal_handler *handler)
{
    if (signal_handler)
        return;
    signal_handler = handler;
    AddVectoredExceptionHandler(FALSE, on_exception);
}

/* A fault ends all work on the device for good, so no rescuer that has escaped is needed again. */
void *gt_sim_signal_stack_open(void)
{
    return rescuer = CreateFiber(0, rescue, NULL);
}

void gt_sim_signal_stack_close(void *stack)
{
    if (stack)
        DeleteFiber(stack);
}

#include "base/cpu.h"

GereplayCpu cpu_best(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2")) {
        return GEREPLAY_CPU_BASELINE;
    }
    const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return has_avx512 ? GEREPLAY_CPU_AVX512 : GEREPLAY_CPU_AVX2;
#else
    return GEREPLAY_CPU_BASELINE;
#endif
}

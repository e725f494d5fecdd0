/* Prints the instruction sets that this processor runs, so that the tests can skip the others. */
#include "base/cpu.h"

#include <stdio.h>

int main(void)
{
    const GereplayCpu best = cpu_best();
    printf("baseline%s%s\n", best >= GEREPLAY_CPU_AVX2 ? " avx2" : "",
           best >= GEREPLAY_CPU_AVX512 ? " avx512" : "");
    return 0;
}

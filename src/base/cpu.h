/* One source, several instruction sets.
 *
 * The Makefile compiles the folders in VECTOR_DIRS once for each set, with CPU_NAME defined as
 * baseline, avx2 or avx512. A function that those files share is declared with PER_CPU, which gives
 * each copy a symbol of its own. Other code enters through a table of functions that is defined as
 * CPU_VARIANT(table) and picked with CPU_PICK. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include "gereplay.h"

#define CPU_JOIN_WORDS(name, cpu) name##_##cpu
#define CPU_JOIN(name, cpu) CPU_JOIN_WORDS(name, cpu)
#define CPU_QUOTE_WORD(word) #word
#define CPU_QUOTE(word) CPU_QUOTE_WORD(word)

#define CPU_VARIANT(name) CPU_JOIN(name, CPU_NAME)
#define PER_CPU(name) __asm__(CPU_QUOTE(CPU_VARIANT(name)))

#define CPU_DECLARE(type, name) extern const type name##_baseline, name##_avx2, name##_avx512

#ifdef __x86_64__
#define CPU_PICK(cpu, name)                                                                                  \
    ((cpu) == GEREPLAY_CPU_AVX512 ? &name##_avx512                                                           \
     : (cpu) == GEREPLAY_CPU_AVX2 ? &name##_avx2                                                             \
                                  : &name##_baseline)
#else
#define CPU_PICK(cpu, name) ((void)(cpu), &name##_baseline)
#endif

/* The widest set that this processor runs; it runs the narrower ones too. Never GEREPLAY_CPU_BEST. */
GereplayCpu cpu_best(void);

#endif

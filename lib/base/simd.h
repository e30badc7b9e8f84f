/* Four lanes at a time. HAVE_SIMD says whether the operations exist; each loop that uses them has a
 * plain C twin, which serves other processors and which the tests hold it to. */
#ifndef EJ_BASE_SIMD_H
#define EJ_BASE_SIMD_H

#if defined(EJ_NO_SIMD)
#define HAVE_SIMD 0
#elif defined(__SSE2__)
#define HAVE_SIMD 1
#include "base/simd_sse2.h"
#elif defined(__aarch64__)
#define HAVE_SIMD 1
#include "base/simd_neon.h"
#elif defined(__wasm_simd128__)
#define HAVE_SIMD 1
#include "base/simd_wasm.h"
#else
#define HAVE_SIMD 0
#endif

/* Compiles a hot function once more for processors with AVX2 and FMA, chosen when the program
 * loads. */
#if HAVE_SIMD && defined(__x86_64__) && defined(__gnu_linux__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_THREAD__)
#define HOT_LOOP __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define HOT_LOOP
#endif

/* For the steps of such a loop, whose state must stay in registers. */
#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define RARELY(condition) __builtin_expect(condition, 0)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define RARELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#endif

#if HAVE_SIMD
#define FASTEST(name) name##_vector

/* a * b + c */
static inline f32x4 f32x4_mul_add(f32x4 a, f32x4 b, f32x4 c)
{
    return f32x4_add(f32x4_mul(a, b), c);
}
#else
#define FASTEST(name) name##_plain
#endif

#endif

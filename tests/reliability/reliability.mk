# Limits, failed allocations, failed writes, threads and the soak. docs/reliability.md tells how.

LAB := $(BUILD)/tests/lab
LAB_SOURCES := $(wildcard tests/reliability/lab/*.c) tools/host/system_posix.c
LAB_LIBRARIES := $(GL_SUPPORT) $(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
LAB_LIBS := $(call pkg_config,--libs cmocka gl)
CORE_STARVATION := $(BUILD)/tests/starvation_test
FAULTS := $(BUILD)/tests/faults.so
FRAMES ?= 1000000

.PHONY: check-reliability check-soak check-threads soak bench-limits

test-programs: $(LAB) $(CORE_STARVATION)
check: check-reliability

# The sanitized build would disturb the soak and ThreadSanitizer, and only slow the tests of writing.
RELIABILITY_SPECS := $(patsubst %,tests/reliability/%_spec.lua,first_use limits starvation)
ifeq ($(findstring -fsanitize,$(CFLAGS)),)
RELIABILITY_SPECS += tests/reliability/writing_spec.lua
test-programs: $(LAB)-threads $(FAULTS)
check: check-soak check-threads
endif

# SPECS narrows it, as in `make check-reliability SPECS=tests/reliability/limits_spec.lua`.
check-reliability: all $(LAB) $(CORE_STARVATION) $(FAULTS) $(PROBE)
	@$(if $(SPECS),,GALLIUM_NOOP=1 $(CORE_STARVATION))
	@BUILD=$(abspath $(BUILD)) $(LAB) tests/lua/run.lua $(or $(SPECS),$(RELIABILITY_SPECS))

# Not with GALLIUM_NOOP, whose driver leaks.
check-soak: FRAMES := 5000
check-soak soak: $(LAB)
	@LP_NUM_THREADS=0 $(LAB) --gl tests/reliability/soak.lua $(FRAMES)

# Left alone, glibc reuses blocks below 32 MiB and maps larger ones afresh, so only those pay for their pages.
bench-limits: $(LAB)
	@MALLOC_MMAP_THRESHOLD_=131072 $(LAB) tests/reliability/bench.lua

# GCC 12's ThreadSanitizer cannot start where addresses are as random as recent kernels make them.
with_fixed_addresses = $(shell setarch -R true 2>/dev/null && echo setarch -R)

check-threads: $(LAB)-threads
	@$(with_fixed_addresses) $< tests/reliability/threads.lua
	@$(with_fixed_addresses) $< tests/reliability/threads.lua race 2>&1 | grep -q 'data race' || \
		{ echo "ThreadSanitizer missed a deliberate race"; exit 1; }

# Only the code that can reach what a load shares is built again.
THREADED_SOURCES := $(filter lib/asset/% lib/base/% lib/image/% lib/pack/%,$(CORE_SOURCES)) \
	lualib/loader.c lualib/runner.c lualib/source.c tools/host/system_posix.c

$(BUILD)/obj/threads/%.o: %.c Makefile | packages
	@mkdir -p $(@D)
	@$(call compile,$<) -O0 -fsanitize=thread

$(LAB)-threads: $(THREADED_SOURCES:%.c=$(BUILD)/obj/threads/%.o) \
		$(call objects,$(filter tests/%,$(LAB_SOURCES))) $(LAB_LIBRARIES)
	@mkdir -p $(@D)
	@$(link) $(LAB_LIBS) -fsanitize=thread

$(LAB): $(call objects,$(LAB_SOURCES)) $(LAB_LIBRARIES)
$(CORE_STARVATION): $(call objects,tests/reliability/starvation_test.c) $(LAB_LIBRARIES)
$(LAB) $(CORE_STARVATION):
	@mkdir -p $(@D)
	@$(link) $(LAB_LIBS)

$(FAULTS): tests/reliability/faults.c
	@mkdir -p $(@D)
	@$(CC) $(call flags_for,$<) -O1 -fvisibility=default -shared -o $@ $< -ldl

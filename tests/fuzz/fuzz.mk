# `make fuzz` searches for faults with libFuzzer; `make check-fuzz` replays the seeds and the inputs
# that found faults. See docs/fuzzing.md.

FUZZ_SECONDS ?= 300
FUZZERS ?= $(notdir $(wildcard tests/fuzz/seeds/*))
FUZZ_CC ?= clang

FUZZER := $(BUILD)/tests/fuzzer
REPLAY := $(BUILD)/tests/replay
FUZZER_SOURCES := tests/fuzz/fuzzer.c tests/fuzz/mutate.c
FUZZ_PARTS := $(call objects,tests/unit/support/check.c tests/unit/support/recorder.c \
		$(filter-out $(FUZZER_SOURCES) tests/fuzz/replay.c,$(wildcard tests/fuzz/*.c))) \
	$(call objects,$(HOST_SOURCES)) $(EJPACK_PARTS) $(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
link_fuzz = $(link) $(EJPACK_LIBS) $(call pkg_config,--libs cmocka)

INSTRUMENTED := BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' \
	CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS) -fsanitize=fuzzer-no-link'

.PHONY: fuzz fuzzer check-fuzz

test-programs: $(REPLAY)
check: check-fuzz

fuzz:
	@tools/setup fuzz
	@$(MAKE) $(JOBS) fuzzer
	@tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZERS)

fuzzer:
	@$(MAKE) $(INSTRUMENTED) $(BUILD)/fuzz/tests/fuzzer

check-fuzz: $(REPLAY)
	@tests/fuzz/check $(REPLAY) $(FUZZERS)

$(FUZZER): $(call objects,$(FUZZER_SOURCES)) $(FUZZ_PARTS)
	@mkdir -p $(@D)
	@$(link_fuzz) -fsanitize=fuzzer

$(REPLAY): $(call objects,tests/fuzz/replay.c) $(FUZZ_PARTS)
	@mkdir -p $(@D)
	@$(link_fuzz)

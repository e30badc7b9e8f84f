# `make test` runs `check` twice: as built, and under ASan and UBSan. Its parts can be run alone.

tests_FLAGS := $(lib_FLAGS) $(lualib_FLAGS) $(tools_FLAGS) -Itests/unit $(call includes,cmocka)

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED := BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)'

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
UNIT_SUPPORT := $(call objects,$(wildcard tests/unit/support/*.c))
PROBE := $(BUILD)/tests/probe.so
BUNNIES := $(BUILD)/tests/bunnies
ROUNDING_HOST := $(BUILD)/tests/ej2d-half-positions

# Mesa answers with its newest version unless it is told not to.
ON_ES2 := EJ2D_GL=es2 MESA_GLES_VERSION_OVERRIDE=2.0
ON_GL2 := EJ2D_GL=gl2 MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120
ON_CORE := EJ2D_GL=core

# GCC 12's leak checker guesses the size of the GL driver's thread-local storage, and crashes on the
# rare wrong guess.
export ASAN_OPTIONS := intercept_tls_get_addr=0
export LSAN_OPTIONS := suppressions=$(CURDIR)/tests/leaks.supp:print_suppressions=0

run_specs = BUILD=$(abspath $(BUILD)) $(BUILD)/ej2d --headless --size 320x240 tests/lua/run.lua

.PHONY: test test-programs check check-unit check-lua check-conformance bench

test:
	@tools/setup test
	@$(MAKE) $(JOBS) test-programs
	@$(MAKE) $(JOBS) --output-sync check check-docs check-install check-interface
	@echo "Again, under ASan and UBSan"
	@$(MAKE) $(JOBS) $(SANITIZED) test-programs
	@$(MAKE) $(JOBS) --output-sync $(SANITIZED) check

test-programs: all $(UNIT_TESTS) $(PROBE) $(ROUNDING_HOST) $(BUNNIES)

check: check-unit check-lua check-conformance

check-unit: $(UNIT_TESTS)
	@for program in $^; do $$program || exit 1; done

# SPECS narrows it, as in `make check-lua SPECS=tests/lua/sprite_spec.lua`.
check-lua: all $(PROBE) $(BUNNIES)
	@$(run_specs) $(or $(SPECS),tests/lua)

check-conformance: all $(ROUNDING_HOST)
	$(ON_ES2) tests/conformance/run $(BUILD)/ej2d $(ROUNDING_HOST)
	$(ON_GL2) tests/conformance/run $(BUILD)/ej2d $(ROUNDING_HOST)
	$(ON_CORE) tests/conformance/run $(BUILD)/ej2d $(ROUNDING_HOST)

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_SUPPORT) $(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
	@mkdir -p $(@D)
	@$(link) $(call pkg_config,--libs cmocka)

# ROWS narrows it, as in `make bench ROWS='rewritten crowd'`.
bench: all $(BUNNIES)
	@tests/bench/run $(BUILD) $(ROWS)

$(BUNNIES): $(call objects,tests/bench/bunnies.c $(HOST_SOURCES)) $(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
	@mkdir -p $(@D)
	@$(link)

$(ROUNDING_HOST): $(call objects,tests/conformance/half_positions.c) $(EJ2D_PARTS)
	@mkdir -p $(@D)
	@$(link) -Wl,--wrap=ej_gl_attach

$(PROBE): tests/lua/probe.c | packages
	@mkdir -p $(@D)
	@$(CC) $(call flags_for,$<) $(CFLAGS) -fPIC -shared -o $@ $< $(HOST_LIBS) $(call pkg_config,--libs libpng)

# `make test-web` is no part of `make test`: see docs/web.md.

WEB_ROUNDING_HOST := $(WASM)/half-positions/runtime.js
# The vector code against its plain twins, and the readers of files where size_t has 32 bits.
WEB_UNIT_NAMES := simd particle validator raw netpbm png texels
WEB_UNIT_TESTS := $(WEB_UNIT_NAMES:%=$(WASM)/tests/%_test.js)
WEB_UNIT_SUPPORT := $(call wasm_objects,$(wildcard tests/unit/support/*.c))

.PHONY: test-web web-test-programs check-web check-web-unit lint-web

test-web:
	@tools/setup test_web
	@$(MAKE) $(JOBS) web-test-programs
	@$(MAKE) lint-web check-web-unit check-web

web-test-programs: all $(WASM)/runtime.js $(WEB_ROUNDING_HOST) $(WEB_UNIT_TESTS)

# CASES narrows it, as in `make check-web CASES=flappy`.
check-web: all $(WASM)/runtime.js $(WEB_ROUNDING_HOST)
	@BUILD=$(BUILD) python3 -B -m unittest discover -s tests/web $(CASES:%=-k %)

# This emscripten would take a newer Node's fetch for a browser's.
check-web-unit: $(WEB_UNIT_TESTS)
	@for program in $^; do node -e "delete globalThis.fetch; require('$$(realpath $$program)')" || exit 1; done

# What `make lint` cannot see without emscripten and TypeScript.
lint-web: $(WASM)/inputs
	@tsc --noEmit --allowJs --checkJs --strict --target es2022 --module es2022 --moduleResolution node \
		--typeRoots tools/web/page tools/web/page/run.js
	@report=$$(clang-tidy --quiet lib/particle/loops_vector.c -- $$($(EMCC) --cflags) $(WASM_COMPILE_FLAGS) 2>&1) || \
		{ echo "$$report"; exit 1; }

$(WASM_PREFIX)/lib/libcmocka.a: tools/cross/recipes/cmocka $(WASM)/inputs
	@$(build_for_wasm) cmocka
	@touch $@

$(WEB_UNIT_SUPPORT) $(WEB_UNIT_NAMES:%=$(WASM)/obj/tests/unit/%_test.o): | $(WASM_PREFIX)/lib/libcmocka.a

$(WASM)/tests/%.js: $(WASM)/obj/tests/unit/%.o $(WEB_UNIT_SUPPORT) $(call wasm_objects,$(WASM_CORE_SOURCES))
	@mkdir -p $(@D)
	@$(EMCC) -msimd128 -o $@ $^ -lcmocka $(WASM_LIBS) -sENVIRONMENT=node -sEXIT_RUNTIME -sNODERAWFS

# Optimising it as a whole would only take time.
$(WEB_ROUNDING_HOST): $(call wasm_objects,tests/conformance/half_positions.c) $(WASM_PARTS) tools/web/page_library.js
	@mkdir -p $(@D)
	@echo "LINK $@"
	@$(link_runtime) -O0 -sASSERTIONS=0 -Wl,--wrap=ej_gl_attach

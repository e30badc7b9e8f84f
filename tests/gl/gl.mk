# The core on real GL, from C. Each program runs on every kind of context.

GL_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/gl/*_test.c))
GL_SAMPLES := $(BUILD)/tests/samples/compressed_test
GL_SUPPORT := $(call objects,$(wildcard tests/gl/support/*.c) \
	$(addprefix tests/unit/support/,check.c heap.c sample.c texture_files.c))

tests_FLAGS += -Itests/gl

.PHONY: check-gl check-gl-samples

test-programs: $(GL_TESTS) $(GL_SAMPLES)
check: check-gl

# Beside the usual three: ES 2.0 with its extensions hidden, Mesa's newest ES and compatibility, and the
# two versions that can lack the fixed pipeline without a profile to say so.
check-gl: $(GL_TESTS)
	@for kind in '$(ON_ES2)' '$(ON_ES2) HIDE_EXTENSIONS=1' EJ2D_GL=es2 '$(ON_GL2)' EJ2D_GL=gl2 '$(ON_CORE)' \
			'EJ2D_GL=gl2 MESA_GL_VERSION_OVERRIDE=3.0FC' 'EJ2D_GL=gl2 MESA_GL_VERSION_OVERRIDE=3.1FC'; do \
		for program in $^; do \
			report=$$(env $$kind $$program 2>&1) || { echo "$$report"; echo "failed with $$kind"; exit 1; }; \
		done; \
		echo "gl: passed with $$kind"; \
	done

# SAMPLES names the folder of other people's files.
check-gl-samples: $(GL_SAMPLES)
	@$(ON_CORE) $<
	@EJ2D_GL=es2 $<

$(GL_TESTS) $(GL_SAMPLES): $(BUILD)/%: $(BUILD)/obj/%.o $(GL_SUPPORT) $(BUILD)/libejoy2d.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(CORE_LIBS) $(call pkg_config,--libs cmocka egl gl)

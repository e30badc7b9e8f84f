# The picture tests again, on a GL that is no more than ES 2.0 and WebGL 1 promise.

STRICT_HOST := $(BUILD)/tests/ej2d-strict
STRICT_WRAPS := ej_gl_attach ej_frame_begin ej_frame_end ej_frame_read ej_texture_read
CHECKER := $(call objects,$(wildcard tests/strict/checker/*.c))
CHECKER_TEST := $(BUILD)/tests/strict/checker_test
BUILT_IN_TEST := $(BUILD)/tests/strict/built_in_test

PICTURE_SPECS := $(patsubst %,tests/lua/%_spec.lua,baking culling drawing emitter geometry group loading \
	particle picture placing renderbuffer shader sprite target texture tiles) tests/lua/text
run_strictly = $(ON_ES2) BUILD=$(abspath $(BUILD)) $(STRICT_HOST) --headless --size 320x240 tests/lua/run.lua

.PHONY: check-strict

# The sanitizers have no bearing on what is asked of GL, so once is enough.
ifeq ($(findstring -fsanitize,$(CFLAGS)),)
test-programs: $(STRICT_HOST) $(CHECKER_TEST) $(BUILT_IN_TEST)
check: check-strict
endif

# A test whose own textures pass 64 texels a side has the tag #large, and gets that one limit raised.
check-strict: all $(PROBE) $(ROUNDING_HOST) $(STRICT_HOST) $(CHECKER_TEST) $(BUILT_IN_TEST)
	@$(ON_ES2) $(CHECKER_TEST)
	@$(ON_ES2) tests/strict/validate-shaders $(BUILT_IN_TEST)
	@$(ON_ES2) tests/conformance/run $(STRICT_HOST) $(ROUNDING_HOST)
	@$(run_strictly) --exclude-tags=large tests/strict $(PICTURE_SPECS)
	@STRICT_TEXTURE_SIDE=2048 $(run_strictly) --tags=large $(PICTURE_SPECS)

$(STRICT_HOST): $(call objects,tests/strict/host.c) $(CHECKER) $(EJ2D_PARTS)
	@mkdir -p $(@D)
	@$(link) $(call pkg_config,--libs glesv2) $(STRICT_WRAPS:%=-Wl,--wrap=%)

$(CHECKER_TEST) $(BUILT_IN_TEST): $(BUILD)/%: $(BUILD)/obj/%.o $(CHECKER) $(GL_SUPPORT) $(BUILD)/libejoy2d.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(CORE_LIBS) $(call pkg_config,--libs cmocka egl gl glesv2)

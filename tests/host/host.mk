# Tests of the host's own C, and a module that gives the stock interpreter a GL context of its own.

HOST_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/host/*_test.c))
OWN_GL := $(BUILD)/tests/own_gl.so

.PHONY: check-host

test-programs: $(HOST_TESTS) $(OWN_GL)
check: check-host
check-lua: $(OWN_GL)

check-host: $(HOST_TESTS)
	@for program in $^; do $$program || exit 1; done

$(HOST_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(call objects,tests/unit/support/check.c $(HOST_SOURCES)) \
		$(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
	@mkdir -p $(@D)
	@$(link) $(call pkg_config,--libs cmocka) $(WRAPS:%=-Wl,--wrap=%)

$(BUILD)/tests/host/offscreen_test: WRAPS := eglChooseConfig eglGetConfigAttrib

$(OWN_GL): $(call objects,tests/host/own_gl.c \
		$(addprefix tools/host/,headless.c offscreen_egl.c surface.c system_posix.c))
	@mkdir -p $(@D)
	@$(link_module) $(HOST_LIBS) -lm

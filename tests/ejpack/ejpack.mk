# ejpack's specs run the program itself, from an ej2d that also has its modules.

EJPACK_TEST_HOST := $(BUILD)/tests/ej2d-with-ejpack
run_ejpack_specs = BUILD=$(abspath $(BUILD)) $(EJPACK_TEST_HOST) --headless --size 320x240 tests/lua/run.lua

.PHONY: check-ejpack

test-programs: $(EJPACK_TEST_HOST)
check: check-ejpack

# SPECS narrows it, as in `make check-ejpack SPECS=tests/ejpack/atlas_spec.lua`.
check-ejpack: all $(EJPACK_TEST_HOST) $(PROBE)
	@$(run_ejpack_specs) $(or $(SPECS),tests/ejpack)

$(EJPACK_TEST_HOST): $(call objects,tests/ejpack/with_ejpack.c) $(EJPACK_PARTS) $(EJ2D_PARTS)
	@mkdir -p $(@D)
	@$(link) $(EJPACK_LIBS) -Wl,--wrap=ej_lua_open

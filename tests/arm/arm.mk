# `make test-arm` builds the core for 64-bit ARM and runs its tests under qemu. See docs/platforms.md.

ARM_TRIPLET := aarch64-linux-gnu
ARM_CC ?= $(ARM_TRIPLET)-gcc
ARM_BUILD := $(BUILD)/arm
ARM_ROOT := $(abspath $(ARM_BUILD)/root)
ARM_LIBDIRS := $(ARM_ROOT)/usr/lib/$(ARM_TRIPLET):$(ARM_ROOT)/lib/$(ARM_TRIPLET)

# Debian keeps the few headers that differ between processors apart, so the system's serve for the rest.
FOR_ARM = -o packages BUILD=$(ARM_BUILD) CC='$(ARM_CC)' AR=$(ARM_TRIPLET)-ar \
	LUA_ARCHIVE= HOST_LIBS= CFLAGS='-O2 -Werror' \
	pkg_config='$$(filter-out -I%/$(shell $(CC) -print-multiarch),$$(shell pkg-config $$(1) 2>/dev/null))' \
	CPPFLAGS='-idirafter $(ARM_ROOT)/usr/include/$(ARM_TRIPLET)' \
	LDFLAGS='-L$(ARM_ROOT)/usr/lib/$(ARM_TRIPLET) -Wl,-rpath-link,$(ARM_LIBDIRS)'

QUADS := $(BUILD)/tests/quads
ARM_UNIT_TESTS = $(UNIT_TESTS:$(BUILD)/%=$(ARM_BUILD)/%)

.PHONY: test-arm arm-programs

test-arm:
	@tools/setup arm
	@$(MAKE) $(JOBS) all $(QUADS) arm-programs
	@QEMU_LD_PREFIX=$(ARM_ROOT) tests/arm/run $(QUADS) $(ARM_BUILD)/tests/quads $(ARM_UNIT_TESTS)

arm-programs: $(ARM_BUILD)/root.done
	@$(MAKE) --silent $(FOR_ARM) $(ARM_UNIT_TESTS) $(ARM_BUILD)/tests/quads

$(ARM_BUILD)/root.done: tools/arm/unpack
	@tools/arm/unpack $(ARM_ROOT)
	@touch $@

$(QUADS): $(call objects,tests/arm/quads.c) $(UNIT_SUPPORT) $(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
	@mkdir -p $(@D)
	@$(link) $(call pkg_config,--libs cmocka)

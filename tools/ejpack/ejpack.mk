# build/ejpack. Its C files, natives, commands and Lua modules are all found by wildcard.

EJPACK_PACKAGES := libcjson expat libplist-2.0 zlib libtiff-4 libwebp stb
EJPACK_LIBS := $(call pkg_config,--libs $(EJPACK_PACKAGES))
tools_FLAGS += $(call includes,$(EJPACK_PACKAGES))

EJPACK_SOURCES := $(wildcard tools/ejpack/*.c tools/ejpack/*/*.c)
EJPACK_MODULES := $(sort $(wildcard tools/ejpack/native/*.c) \
	$(shell find tools/ejpack -name '*.lua' -not -path '*/meta/*'))
PRODUCT_SOURCES += $(EJPACK_SOURCES)

# All but main, for the programs that test it.
EJPACK_PARTS := $(call objects,$(filter-out %/main.c,$(EJPACK_SOURCES))) $(BUILD)/ejpack_modules.o

all: $(BUILD)/ejpack

# A folder's time changes when a module leaves it.
$(BUILD)/ejpack_modules.c: $(EJPACK_MODULES) $(sort $(dir $(EJPACK_MODULES))) tools/ejpack/embed
	@mkdir -p $(@D)
	@tools/ejpack/embed $(EJPACK_MODULES) > $@

$(BUILD)/ejpack_modules.o: $(BUILD)/ejpack_modules.c tools/ejpack/modules.h | packages
	@$(call compile,tools)

$(BUILD)/ejpack: $(call objects,tools/ejpack/main.c $(HOST_SOURCES)) $(EJPACK_PARTS) \
		$(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
	@echo "LINK $@"
	@$(link) $(EJPACK_LIBS)

# make          builds the programs, the libraries and the Lua modules under build/
# make install  and uninstall, dist and core: see docs/installing.md
# make run      opens the showcase \
# make test     runs every test     > each first installs the system packages that it lacks
# make lint     runs the linters   /

BUILD ?= build
LUA ?= lua5.3
CFLAGS ?= -O2 -g
JOBS := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc 2>/dev/null || echo 2))
MAKEFLAGS += --no-print-directory

pkg_config = $(shell pkg-config $(1) 2>/dev/null)
# Other people's headers are not held to our warnings.
includes = $(patsubst -I%,-isystem %,$(call pkg_config,--cflags $(1)))

# The core's optional parts. For each that is switched off, a file of lib/absent stands in.
TEXT ?= yes
CODECS ?= yes
COMPRESSION ?= yes
is_off = $(filter no 0 off,$($(1)))
choose = $(if $(call is_off,$(1)),$(3),$(2))

CORE_PACKAGES := $(strip $(call choose,TEXT,freetype2 harfbuzz fribidi fontconfig) \
	$(call choose,CODECS,libpng libjpeg) $(call choose,COMPRESSION,libzstd))
CORE_PLAIN_LIBS := $(call choose,TEXT,-lunistring) -lm
LEFT_OUT := $(call choose,TEXT,lib/absent/text.c,lib/text/%) \
	$(call choose,CODECS,lib/absent/codecs.c,lib/image/png.c lib/image/jpeg.c) \
	$(call choose,COMPRESSION,lib/absent/compression.c,lib/asset/archive.c) \
	$(filter-out %_fontconfig.c,$(wildcard lib/text/installed_*.c))
HOST_PACKAGES := glfw3 glew egl

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
COMMON_FLAGS := -std=c11 -fPIC -fvisibility=hidden -fno-semantic-interposition -fno-math-errno \
	-ffp-contract=fast $(WARNINGS) -Ilib/include

# Only lib/ sees its own private headers.
lib_FLAGS := -Ilib $(call includes,$(CORE_PACKAGES) libxxhash)
lualib_FLAGS := -Ilualib -Ilualib/include $(call includes,$(LUA))
tools_FLAGS := -D_POSIX_C_SOURCE=200809L -Itools -Ilualib/include $(call includes,$(LUA) $(HOST_PACKAGES))

CORE_LIBS := $(call pkg_config,--libs $(CORE_PACKAGES)) $(CORE_PLAIN_LIBS)
# Linked in, Lua runs faster; its symbols stay exported for the C modules that scripts require.
LUA_ARCHIVE := $(wildcard $(call pkg_config,--variable=libdir $(LUA))/lib$(LUA).a)
LUA_LIBS := $(if $(LUA_ARCHIVE),-rdynamic -Xlinker --whole-archive $(LUA_ARCHIVE) \
	-Xlinker --no-whole-archive -ldl,$(call pkg_config,--libs $(LUA)))
HOST_LIBS := $(filter-out -lGLU,$(call pkg_config,--libs $(HOST_PACKAGES))) -pthread

ALL_CORE_SOURCES := $(wildcard lib/*/*.c lib/*/*/*.c)
CORE_SOURCES := $(filter-out $(LEFT_OUT),$(ALL_CORE_SOURCES))
BINDING_SOURCES := $(wildcard lualib/*.c)
HOST_SOURCES := $(wildcard tools/host/*.c)
EJ2D_SOURCES := $(wildcard tools/ej2d/*.c)
PRODUCT_SOURCES := $(ALL_CORE_SOURCES) $(BINDING_SOURCES) $(HOST_SOURCES) $(EJ2D_SOURCES)
LUA_MODULES := $(wildcard ejoy2d/*.lua ejoy2d/private/*.lua)

objects = $(1:%.c=$(BUILD)/obj/%.o)
flags_for = $(COMMON_FLAGS) $($(firstword $(subst /, ,$(1)))_FLAGS)
compile = $(CC) $(call flags_for,$(1)) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

.PHONY: all packages always run clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/ej2d

packages:
ifeq ($(filter-out core install-core,$(or $(MAKECMDGOALS),all)),)
	@pkg-config --exists --print-errors $(CORE_PACKAGES) libxxhash
else
	@CC='$(firstword $(CC))' LUA='$(LUA)' tools/setup --check
endif

# It changes with the switches, so that the libraries are linked again.
$(BUILD)/core_sources: always
	@mkdir -p $(@D)
	@echo $(CORE_SOURCES) | cmp -s - $@ || echo $(CORE_SOURCES) > $@

$(BUILD)/obj/%.o: %.c Makefile | packages
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(call compile,$<)

$(BUILD)/lua_modules.c: $(LUA_MODULES) tools/embed
	@mkdir -p $(@D)
	@tools/embed $(LUA_MODULES) > $@

$(BUILD)/lua_modules.o: $(BUILD)/lua_modules.c | packages
	@$(call compile,lualib)

$(BUILD)/libejoy2d.a: $(call objects,$(CORE_SOURCES)) $(BUILD)/core_sources
$(BUILD)/libejoy2d_lua.a: $(call objects,$(BINDING_SOURCES)) $(BUILD)/lua_modules.o
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

EJ2D_PARTS := $(call objects,$(EJ2D_SOURCES) $(HOST_SOURCES)) $(BUILD)/libejoy2d_lua.a $(BUILD)/libejoy2d.a
link = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LUA_LIBS) $(HOST_LIBS) $(CORE_LIBS)

$(BUILD)/ej2d: $(EJ2D_PARTS)
	@echo "LINK $@"
	@$(link)

# Packages are looked up when make starts, so each job runs it anew after installing them.
run:
	@tools/setup run
	@$(MAKE) $(JOBS) all
	@tools/demo $(BUILD)

clean:
	rm -rf $(BUILD)

include $(wildcard tools/*/*.mk) examples/examples.mk tests/tests.mk $(wildcard tests/*/*.mk) tools/lint.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

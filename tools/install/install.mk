# The shared libraries, `make install` and `make dist`. docs/installing.md describes them.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
LUA_VERSION ?= $(basename $(call pkg_config,--modversion $(LUA)))
LUA_LIBDIR ?= $(PREFIX)/lib/lua/$(LUA_VERSION)
LUA_SHAREDIR ?= $(PREFIX)/share/lua/$(LUA_VERSION)

VERSION := $(shell sed -n 's/^.define EJ_VERSION "\(.*\)"/\1/p' lib/include/ejoy2d/context.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

.PHONY: core install install-core install-scripting uninstall dist

all: core $(BUILD)/libejoy2d_lua.so
core: $(BUILD)/libejoy2d.a $(BUILD)/libejoy2d.so

link_shared = $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(@F).$(MAJOR) -o $@ $(filter %.o %.so,$^)

$(BUILD)/libejoy2d.so: $(call objects,$(CORE_SOURCES)) $(BUILD)/core_sources
	@echo "LINK $@"
	@$(link_shared) $(CORE_LIBS)

# Lua itself comes from the program.
$(BUILD)/libejoy2d_lua.so: $(call objects,$(BINDING_SOURCES)) $(BUILD)/lua_modules.o $(BUILD)/libejoy2d.so
	@echo "LINK $@"
	@$(link_shared) -Wl,-rpath,'$$ORIGIN' -lm

# One list of files serves to install and to uninstall.
place = DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' BINDIR='$(BINDIR)' LIBDIR='$(LIBDIR)' INCLUDEDIR='$(INCLUDEDIR)' \
	LUA_LIBDIR='$(LUA_LIBDIR)' LUA_SHAREDIR='$(LUA_SHAREDIR)' BUILD='$(BUILD)' VERSION='$(VERSION)' LUA='$(LUA)' \
	PACKAGES='$(CORE_PACKAGES)' LIBRARIES='$(CORE_PLAIN_LIBS)' tools/install/place

install: all
	@$(place) install core bindings scripting

install-core: core
	@$(place) install core

install-scripting: all
	@$(place) install scripting

uninstall:
	@$(place) uninstall core bindings scripting

dist:
	@mkdir -p $(BUILD)
	@tools/install/archive ejoy2d-$(VERSION) $(BUILD)/ejoy2d-$(VERSION).tar.gz

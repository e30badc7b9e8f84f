# The modules for the stock interpreter: LUA_CPATH='build/lua/?.so' lua5.3 game.lua
# Neither links Lua, whose functions come from the interpreter; and ejoy2d.so links no GL.

MODULE := $(BUILD)/lua/ejoy2d.so
HOST_MODULE := $(BUILD)/lua/ejoy2d/host.so
PRODUCT_SOURCES += $(wildcard tools/module/*.c)

all: $(MODULE) $(HOST_MODULE)

$(BUILD)/module_entries.c: lualib/open.c $(LUA_MODULES) tools/module/entries
	@mkdir -p $(@D)
	@tools/module/entries lualib/open.c $(LUA_MODULES) > $@

$(BUILD)/module_entries.o: $(BUILD)/module_entries.c | packages
	@$(call compile,tools)

link_module = $(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@ $^

$(MODULE): $(call objects,tools/module/session.c $(BINDING_SOURCES) $(CORE_SOURCES)) \
		$(BUILD)/module_entries.o $(BUILD)/lua_modules.o
	@mkdir -p $(@D)
	@echo "LINK $@"
	@$(link_module) -Wl,-soname,ejoy2d.so -Wl,-Bsymbolic-functions $(CORE_LIBS)

$(HOST_MODULE): $(call objects,tools/module/host_module.c $(HOST_SOURCES)) $(MODULE)
	@mkdir -p $(@D)
	@echo "LINK $@"
	@$(link_module) -Wl,-rpath,'$$ORIGIN/..' $(HOST_LIBS) -lunistring -lm

# `make web GAME=folder` gives a folder for a static server: see docs/web.md.

MAIN := main.lua
OUT = $(BUILD)/web/$(shell basename "$$(realpath -ms '$(GAME)')")
FONTS := /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
WEB_CFLAGS ?= -O2

WASM := $(BUILD)/wasm
WASM_PREFIX := $(WASM)/libraries
WASM_FLAGS := $(WEB_CFLAGS) -msimd128
# Debian's emscripten finds its own modules only so.
EMCC := NODE_PATH=/usr/share/nodejs emcc

WASM_LIBRARIES := lua zlib png jpeg zstd freetype harfbuzz fribidi unistring
build_for_wasm = NODE_PATH=/usr/share/nodejs CC=emcc CXX=em++ AR=emar CFLAGS='$(WASM_FLAGS)' \
	tools/cross/build $(BUILD)/cross/source $(WASM_PREFIX)

WEB_SOURCES := $(wildcard tools/web/*.c)
PRODUCT_SOURCES += $(WEB_SOURCES)
WASM_CORE_SOURCES := lib/text/installed_folder.c \
	$(filter-out lib/absent/% lib/text/installed_%,$(ALL_CORE_SOURCES))
wasm_objects = $(1:%.c=$(WASM)/obj/%.o)
WASM_PARTS := $(call wasm_objects,$(WASM_CORE_SOURCES) $(BINDING_SOURCES) $(WEB_SOURCES) tools/host/pace.c) \
	$(WASM)/obj/lua_modules.o

WASM_COMPILE_FLAGS := $(filter-out -fPIC -fno-semantic-interposition,$(COMMON_FLAGS)) $(WASM_FLAGS) \
	-Ilib -Ilualib -Ilualib/include -Itools -Itests/unit -isystem $(WASM_PREFIX)/include

comma := ,
listed = $(subst $() ,$(comma),$(strip $(1)))
WEB_EXPORTS := web_new web_state web_attach_gl web_abandon_gl web_set_argument web_run_file web_tick web_step \
	web_text web_connect_gamepad ej_lua_has_started ej_lua_touch ej_lua_key ej_lua_mouse ej_lua_motion \
	ej_lua_wheel ej_lua_release_input ej_lua_gamepad
WASM_LIBS := -sALLOW_MEMORY_GROWTH -L$(WASM_PREFIX)/lib $(WASM_LIBRARIES:%=-l%)
link_runtime = $(EMCC) $(WASM_FLAGS) -o $@ $(filter %.o,$^) $(WASM_LIBS) --no-entry \
	--js-library tools/web/page_library.js -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFORCE_FILESYSTEM \
	-sEXPORTED_FUNCTIONS=$(call listed,$(WEB_EXPORTS:%=_%)) -sEXPORTED_RUNTIME_METHODS=ccall,FS,GL

.PHONY: web web-folder

web:
	@[ -n '$(GAME)' ] || { echo "usage: make web GAME=folder [MAIN=main.lua] [OUT=folder] [FONTS='files']" >&2; exit 2; }
	@tools/setup web
	@$(MAKE) $(JOBS) web-folder

# The examples' art is packed by this machine's own ejpack.
web-folder: $(WASM)/runtime.js $(if $(filter $(CURDIR)/examples/%,$(abspath $(GAME))),all)
	@tools/web/bundle $(WASM) $(WASM_PREFIX)/licenses '$(OUT)' '$(GAME)' '$(MAIN)' $(FONTS)

# It changes with the libraries and the flags, so that all is compiled again.
$(WASM)/inputs: always
	@$(build_for_wasm) xxhash $(WASM_LIBRARIES)
	@cd $(WASM_PREFIX)/built && { echo '$(WASM_COMPILE_FLAGS)'; cat xxhash $(WASM_LIBRARIES); } > $(abspath $@).new
	@cmp -s $@.new $@ || cp $@.new $@

$(WASM)/obj/%.o: %.c $(WASM)/inputs
	@mkdir -p $(@D)
	@echo "EMCC $<"
	@$(EMCC) $(WASM_COMPILE_FLAGS) -MMD -MP -c -o $@ $<

$(WASM)/obj/lua_modules.o: $(BUILD)/lua_modules.c $(WASM)/inputs
	@mkdir -p $(@D)
	@$(EMCC) $(WASM_COMPILE_FLAGS) -c -o $@ $<

$(WASM)/runtime.js: $(WASM_PARTS) tools/web/page_library.js tools/web/web.mk
	@echo "LINK $@"
	@$(link_runtime)

-include $(shell find $(WASM)/obj -name '*.d' 2>/dev/null)

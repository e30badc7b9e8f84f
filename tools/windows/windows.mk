# `make windows` cross-builds ej2d.exe and ejpack.exe with MinGW. See docs/platforms.md.

WINDOWS_TRIPLET := x86_64-w64-mingw32
WINDOWS_CC ?= $(WINDOWS_TRIPLET)-gcc
WINDOWS_CFLAGS ?= -O2
WINDOWS := $(BUILD)/windows
WINDOWS_PREFIX := $(WINDOWS)/libraries

# Each comes after those that it needs.
WINDOWS_LIBRARIES := zlib png jpeg zstd zstd_compress lua freetype harfbuzz fribidi unistring glfw glew \
	cjson expat plist stb webp tiff

WINDOWS_SOURCES := lib/text/installed_windows.c $(wildcard tools/windows/*/*.c)
NOT_FOR_WINDOWS := lib/text/installed_fontconfig.c $(addprefix tools/host/,offscreen_egl.c process.c system_posix.c) \
	$(addprefix tools/ejpack/,native/isolate.c system_posix.c)

windows_objects = $(patsubst %.c,$(WINDOWS)/obj/%.o,$(filter-out $(NOT_FOR_WINDOWS),$(1)))
WINDOWS_PARTS := $(call windows_objects,$(CORE_SOURCES) $(BINDING_SOURCES) $(HOST_SOURCES) \
	$(filter-out tools/windows/ejpack/%,$(WINDOWS_SOURCES)) $(BUILD)/lua_modules.c) $(WINDOWS)/resources.o
WINDOWS_EJ2D_PARTS := $(call windows_objects,$(EJ2D_SOURCES)) $(WINDOWS_PARTS)

WINDOWS_FLAGS := $(filter-out -fPIC -fvisibility=%,$(COMMON_FLAGS)) -Ilib -Ilualib -Ilualib/include -Itools \
	-isystem $(WINDOWS_PREFIX)/include -D_WIN32_WINNT=0x0A00 -D__USE_MINGW_ANSI_STDIO \
	-DGLEW_STATIC -DGLEW_NO_GLU -DXML_STATIC -DCJSON_HIDE_SYMBOLS

# The stack is as large as on Linux, which the limits on nesting count on.
link_windows = $(WINDOWS_CC) -static -s -Wl,--stack,0x800000 -o $@ $(filter %.o,$^) -L$(WINDOWS_PREFIX)/lib \
	-Wl,--start-group $(WINDOWS_LIBRARIES:%=-l%) -Wl,--end-group -ldwrite -lgdi32 -lopengl32 -lwinmm

.PHONY: windows windows-programs

windows:
	@tools/setup windows
	@$(MAKE) $(JOBS) windows-programs

windows-programs: $(WINDOWS)/ej2d.exe $(WINDOWS)/ejpack.exe

# Its time changes only when a library was built.
$(WINDOWS_PREFIX)/done: always
	@CC=$(WINDOWS_TRIPLET)-gcc CXX=$(WINDOWS_TRIPLET)-g++ AR=$(WINDOWS_TRIPLET)-ar CFLAGS=-O2 \
		tools/cross/build $(BUILD)/cross/source $(@D) xxhash $(WINDOWS_LIBRARIES)
	@[ -f $@ ] && [ -z "$$(find $(@D)/built -newer $@)" ] || touch $@

$(WINDOWS)/obj/%.o: %.c tools/windows/windows.mk $(WINDOWS_PREFIX)/done
	@mkdir -p $(@D)
	@echo "CC $< for Windows"
	@$(WINDOWS_CC) $(WINDOWS_FLAGS) $(WINDOWS_CFLAGS) -MMD -MP -c -o $@ $<

$(WINDOWS)/resources.o: tools/windows/program.rc tools/windows/program.manifest
	@mkdir -p $(@D)
	@$(WINDOWS_TRIPLET)-windres -I $(<D) $< $@

$(WINDOWS)/ej2d.exe: $(WINDOWS_EJ2D_PARTS) $(WINDOWS_PREFIX)/done
	@echo "LINK $@"
	@$(link_windows)

$(WINDOWS)/ejpack.exe: $(WINDOWS_PARTS) $(WINDOWS_PREFIX)/done \
		$(call windows_objects,$(EJPACK_SOURCES) $(wildcard tools/windows/ejpack/*.c) $(BUILD)/ejpack_modules.c)
	@echo "LINK $@"
	@$(link_windows)

# These need Windows' headers, so `make test-windows` checks them in place of `make lint`.
$(WINDOWS_SOURCES:%=tidy/%) $(WINDOWS_SOURCES:%=types/%): ;

-include $(shell find $(WINDOWS)/obj -name '*.d' 2>/dev/null)

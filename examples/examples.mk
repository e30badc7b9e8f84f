# Packs the examples' art. The loose images in examples/NAME/art/ become examples/NAME/packed/art.lua
# and its pages, which git ignores. examples/NAME/atlas.options, if there is one, holds ejpack's options.

ART_FOLDERS := $(wildcard examples/*/art)

all: $(ART_FOLDERS:%/art=%/packed/art.lua)

# A folder's time changes when an image leaves it.
define art_prerequisites
$(1)/packed/art.lua: $(shell find $(1)/art -type d -o -name '*.png') $(wildcard $(1)/atlas.options)
endef
$(foreach example,$(ART_FOLDERS:/art=),$(eval $(call art_prerequisites,$(example))))

examples/%/packed/art.lua: $(BUILD)/ejpack
	@mkdir -p $(@D)
	@echo "PACK $@"
	@$< atlas examples/$*/art -o $@ $(file < examples/$*/atlas.options)
	@touch $@

.PHONY: clean-examples
clean: clean-examples
clean-examples:
	rm -rf examples/*/packed

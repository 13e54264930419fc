# Each goal first installs what it needs (scripts/setup), then hands over to CMake's presets.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BUILD = cmake --build --preset release --parallel $(JOBS)

.PHONY: all configure demo test bench lint clean

all: configure
	@$(BUILD)

configure:
	@scripts/setup build
	@test -f build/build.ninja || cmake --preset release

demo: all
	@scripts/demo

test: all
	@$(BUILD) --target wayfield_tests
	@ctest --preset release --parallel $(JOBS)

# make bench MAPS=folder uses that folder's Moving AI maps in place of generated ones.
bench: configure
	@$(BUILD) --target wayfield_bench
	@build/wayfield_bench $(if $(MAPS),"$(MAPS)")

lint: configure
	@scripts/setup lint
	@JOBS=$(JOBS) scripts/lint

clean:
	rm -rf build build-*

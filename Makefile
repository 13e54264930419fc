# Each goal first installs what it needs (scripts/setup), then hands over to CMake's presets.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BUILD = cmake --build --preset release --parallel $(JOBS)
# Builds some targets ($2) of a preset ($1), and runs its tests.
run_sanitized = cmake --preset $1 >/dev/null && \
                cmake --build --preset $1 --parallel $(JOBS) --target $2 && \
                ctest --preset $1 --parallel $(JOBS) $(if $(ONLY),--label-regex "$$(echo $(ONLY) | tr ' ' '|')")

.PHONY: all configure python demo test soak test-processors package bench bench-large lint \
        sanitize fuzz release-check web playground web-test clean
.PHONY: package-linux check-linux

all: configure
	@$(BUILD)

configure:
	@scripts/setup build
	@test -f build/build.ninja || cmake --preset release

demo: all
	@scripts/demo

# Leaves the package in build/python, for build/venv/bin/python with that folder as PYTHONPATH.
python: all
	@scripts/setup python
	@scripts/python-env
	@$(BUILD) --target wayfield_python
	@PYTHONPATH=build/python build/venv/bin/python python/generate/rule_types.py

test: all python
	@scripts/setup test
	@$(BUILD) --target wayfield_tests
	@ctest --preset release --parallel $(JOBS)

package: package-linux package-windows package-csharp package-js package-python
	@echo "The packages are:" && ls -1 build/packages/*

# The archive and the .deb, which hold the command and the libraries, and the plug-in for QGIS.
package-linux: all
	@scripts/setup package
	@rm -f build/packages/*-linux-*.tar.gz build/packages/*.deb
	@cmake --preset release >/dev/null # It looks again for Debian's tools.
	@cpack --config build/CPackConfig.cmake
	@rm -rf build/packages/_CPack_Packages
	@cp build/qgis-plugin/*.zip build/packages

check-linux: package-linux
	@ctest --preset package --parallel $(JOBS)
	@scripts/check-packages

.PHONY: windows-test package-windows check-windows

# Compiles only the files of platform code, which takes seconds.
windows-test:
	@scripts/setup mingw
	@git ls-files '*/windows.cpp' | xargs x86_64-w64-mingw32-g++-posix -std=c++20 -fsyntax-only \
	  -Wall -Wextra -Wpedantic -Wshadow -Werror -Iinclude -Isrc -Icli
	@echo "The code for Windows compiles."

package-windows:
	@scripts/setup build mingw windows
	@JOBS=$(JOBS) scripts/package-windows

check-windows: all package-windows
	@scripts/setup wine
	@scripts/check-windows build/wayfield

.PHONY: package-python check-python
package-python:
	@scripts/setup build
	@JOBS=$(JOBS) scripts/package-python

# make check-python PARTS="wheel tests" leaves out the build from source.
check-python: all package-python
	@scripts/setup python emulator
	@scripts/check-python $(PARTS)

# make soak CASES=N runs that many in place of a million. Then come the long routes, at full size.
soak: configure
	@$(BUILD) --target engine_tests index_tests
	@JOBS=$(JOBS) scripts/soak $(CASES)
	@WAYFIELD_SOAK=50 build/engine_tests --gtest_filter='*LongRoutes*'

test-processors: configure
	@scripts/setup processors
	@$(BUILD) --target engine_tests index_tests
	@JOBS=$(JOBS) scripts/test-processors

# make bench MAPS=folder uses that folder's Moving AI maps in place of generated ones.
bench: configure
	@$(BUILD) --target wayfield_bench
	@build/wayfield_bench $(if $(MAPS),"$(MAPS)")

# It needs 13 GB of disk for some minutes. OPTIONS=--help lists what can be changed.
bench-large: python
	@PYTHONPATH=build/python build/venv/bin/python bench/large_field.py --folder build $(OPTIONS)

lint: python
	@scripts/setup lint
	@JOBS=$(JOBS) scripts/lint

# make sanitize ONLY="engine_tests io_tests" builds and runs only those programs.
sanitize:
	@scripts/setup build test sanitize
	@$(call run_sanitized,asan,$(or $(ONLY),all wayfield_tests))

# What is too slow for every change: the packages, all the sanitizers and a short fuzz.
release-check: check-linux check-windows check-csharp check-js check-python sanitize
	@scripts/setup sanitize
	@$(call run_sanitized,tsan,wayfield_command engine_tests index_tests cli_tests)
	@$(MAKE) --no-print-directory fuzz SECONDS=5

# make fuzz SECONDS=60 READERS="npy tiled": by default every reader, for ten minutes each.
fuzz:
	@scripts/setup build sanitize
	@JOBS=$(JOBS) scripts/fuzz $(or $(SECONDS),600) $(READERS)

.PHONY: js js-test package-js check-js

# Leaves the npm package's files in js/dist.
js:
	@scripts/setup web
	@JOBS=$(JOBS) scripts/wasm
	@scripts/npm run build --workspace js

js-test: js
	@scripts/setup web-test
	@scripts/npm run lint --workspace js
	@scripts/npm test --workspace js

package-js: js
	@mkdir -p build/packages
	@scripts/npm pack --workspace js --pack-destination build/packages

check-js: all package-js
	@scripts/check-js build/wayfield

web: js
	@scripts/web build

playground: web
	@scripts/web serve

# The browser tests compare the page's answers with the command's.
web-test: all web
	@scripts/setup web-test
	@scripts/web test

.PHONY: docs

# The manual as a site in build/site, with the API references and the playground.
docs: web
	@scripts/setup docs
	@scripts/site

.PHONY: csharp-test package-csharp check-csharp
csharp-test: configure
	@$(BUILD) --target wayfield_c
	@scripts/csharp test build/libwayfield.so

# A NuGet package and a folder for Unity, each with the C library for Linux and for Windows.
package-csharp: configure package-windows
	@JOBS=$(JOBS) scripts/portable-library
	@scripts/csharp package build-manylinux/portable.so build-windows/wayfield.dll

check-csharp: all package-csharp
	@scripts/csharp check build/wayfield

clean:
	rm -rf build build-* node_modules js/dist js/src/generated

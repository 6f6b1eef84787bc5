# On Debian and Ubuntu, each target first installs the system packages that it lacks.

BUILD_PACKAGES := build-essential pkg-config libwebkit2gtk-4.1-dev
TEST_PACKAGES := xvfb xauth dbus libglib2.0-bin openbox xfce4-panel dunst fonts-dejavu-core \
	fonts-noto-cjk xdotool webkit2gtk-driver tzdata chromium gnome-keyring curl openssl dovecot-imapd \
	$(if $(shell command -v npm),,npm)

WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix
WINE_PACKAGES := wine wine64 nsis xvfb xauth

WINDOWS := x86_64-pc-windows-gnu
MACOS := aarch64-apple-darwin
BUILT := $(or $(CARGO_TARGET_DIR),target)

# The benchmark is for Linux alone.
PORTABLE := --locked --workspace --exclude tidings-benchmark

# rustup puts cargo here, also where the shell has not been restarted since.
export PATH := $(PATH):$(HOME)/.cargo/bin

# `cargo fmt` would miss the kinds of source and target, whose modules a macro declares.
RUST_SOURCES = --edition 2024 $(shell find src-tauri tests -name '*.rs' -not -path '*/gen/*')

.PHONY: run build deb installer benchmark fuzz check test lint windows windows-check macos-check \
	format types build-packages test-packages windows-packages

run: build
	cargo run --locked --release --bin tidings-desktop

build: build-packages
	cargo build --locked --release --workspace

deb: build
	src-tauri/linux/deb

installer: windows-packages
	@$(call install,nsis)
	cargo build $(PORTABLE) --release --target $(WINDOWS)
	src-tauri/windows/installer $(BUILT)/$(WINDOWS)/release

# NOTES is a tar archive of Markdown notes. ONLY may name parts, as in ONLY=notes,feeds.
benchmark: build test-packages
	@$(call install,git newsboat time)
	tests/virtual-desktop $(BUILT)/release/tidings-benchmark $(NOTES) $(if $(ONLY),--only $(ONLY))

# ONLY may name readers, as in ONLY="html feed". tests/fuzz/run has the other options.
fuzz: build-packages
	tests/fuzz/run $(ONLY)

# The engine's own tests. They need no model, display or download beyond crates.
check:
	@rustfmt --check $(RUST_SOURCES)
	cargo test --locked -p tidings-engine --lib --tests

test: test-packages lint
	cargo test --locked --workspace

lint: build-packages node_modules
	@rustfmt --check $(RUST_SOURCES)
	npm run --silent check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings

# Builds both programs for Windows. Under Wine, it runs the engine's and the command line's tests,
# and tries the installer. The tray app's unit tests find WebView2Loader.dll through WINEPATH.
windows: windows-packages
	@$(call install,$(WINE_PACKAGES))
	cargo test $(PORTABLE) --target $(WINDOWS) --no-run
	WINEPATH=Z:$(abspath $(BUILT))/$(WINDOWS)/debug tests/cross/wine cargo test $(PORTABLE) --target $(WINDOWS) --tests --no-fail-fast
	src-tauri/windows/installer $(BUILT)/$(WINDOWS)/debug
	xvfb-run -a tests/cross/wine tests/cross/install $(BUILT)/$(WINDOWS)/debug/tidings-setup.exe

windows-check: windows-packages
	cargo clippy $(PORTABLE) --all-targets --target $(WINDOWS) -- -D warnings

macos-check:
	rustup target add $(MACOS)
	CC_$(subst -,_,$(MACOS))=$(CURDIR)/tests/cross/compile-nothing AR_$(subst -,_,$(MACOS))=ar MACOSX_DEPLOYMENT_TARGET=11.0 \
	cargo clippy $(PORTABLE) --all-targets --target $(MACOS) -- -D warnings

format: node_modules
	@rustfmt $(RUST_SOURCES)
	npm run --silent fix

types:
	UPDATE_TYPES=1 cargo test -p tidings-engine --test ui_types

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

build-packages:
	@$(call install,$(BUILD_PACKAGES))
	@command -v cargo >/dev/null || { echo "Tidings needs Rust 1.95 or later: see https://rustup.rs"; exit 1; }

test-packages: build-packages
	@$(call install,$(TEST_PACKAGES))

windows-packages:
	@$(call install,$(WINDOWS_PACKAGES))
	rustup target add $(WINDOWS)

define install
command -v apt-get >/dev/null || exit 0; \
missing=$$(for name in $(1); do dpkg-query -Wf '$${Status}\n' $$name 2>/dev/null | grep -q 'ok installed' || echo $$name; done); \
[ -n "$$missing" ] || exit 0; \
echo Installing system packages: $$missing; \
sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
$$sudo apt-get update -qq && $$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing
endef

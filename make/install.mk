# The libraries, installation and packages. docs/install.md says how to use them.

.PHONY: library install uninstall dist deb

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

VERSION := $(shell sed -n 's/^.define GEREPLAY_VERSION "\(.*\)"/\1/p' include/gereplay.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))
LIBRARY_OBJECTS := $(filter-out $(BUILD)/src/cli/% $(BUILD)/src/report/%,$(OBJECTS))

ifneq ($(IS_APPLE),)
SHARED := libgereplay.$(MAJOR).dylib
SHARED_LINK := libgereplay.dylib
SHARED_FLAGS = -dynamiclib -install_name "$(LIBDIR)/$(SHARED)" -current_version $(VERSION)
SNAPPY_RUNTIME := -lc++
LOCALISE := : # Apple's linker has done it
else
SHARED := libgereplay.so.$(MAJOR)
SHARED_LINK := libgereplay.so
SHARED_FLAGS = -shared -Wl,-soname,$(SHARED) -Wl,--as-needed -Wl,--no-undefined
SNAPPY_RUNTIME := -lstdc++
LOCALISE = $(OBJCOPY) --localize-hidden
endif

library: $(BUILD)/libgereplay.a $(BUILD)/$(SHARED)

$(BUILD)/$(SHARED): $(LIBRARY_OBJECTS) $(BUILD)/link-settings
	$(LINK) $(SHARED_FLAGS) -o $@ $(LIBRARY_OBJECTS) $(LIBS)

# Under -flto, GCC would otherwise leave its own intermediate code in a partial link.
FINISH_LTO = $(shell $(CC) -flinker-output=nolto-rel -E -x c /dev/null >/dev/null 2>&1 && echo -flinker-output=nolto-rel)

# One object, in which all but the API is local, so that no name of ours can collide with a user's.
$(BUILD)/libgereplay.a: $(LIBRARY_OBJECTS) $(BUILD)/link-settings
	$(CC) $(CFLAGS) $(FINISH_LTO) -r -nostdlib -o $(BUILD)/gereplay.o $(LIBRARY_OBJECTS)
	$(LOCALISE) $(BUILD)/gereplay.o
	rm -f $@
	$(AR) rcs $@ $(BUILD)/gereplay.o

# Calls $(1) with the mode, source and destination of each installed file.
define installed_files
$(call $(1),755,$(BUILD)/gereplay,$(BINDIR)/gereplay)
$(call $(1),644,include/gereplay.h,$(INCLUDEDIR)/gereplay.h)
$(call $(1),644,$(BUILD)/libgereplay.a,$(LIBDIR)/libgereplay.a)
$(call $(1),644,$(BUILD)/$(SHARED),$(LIBDIR)/$(SHARED))
$(call $(1),644,$(BUILD)/gereplay.pc,$(LIBDIR)/pkgconfig/gereplay.pc)
$(call $(1),644,man/gereplay.1,$(DATADIR)/man/man1/gereplay.1)
$(call $(1),644,completions/gereplay.bash,$(DATADIR)/bash-completion/completions/gereplay)
$(call $(1),644,completions/_gereplay,$(or $(ZSHDIR),$(DATADIR)/zsh/site-functions)/_gereplay)
$(call $(1),644,completions/gereplay.fish,$(DATADIR)/fish/vendor_completions.d/gereplay.fish)
endef
install_file = umask 022 && mkdir -p "$$(dirname "$(DESTDIR)$(3)")" && install -m $(1) $(2) "$(DESTDIR)$(3)"
remove_file = rm -f "$(DESTDIR)$(3)"
refresh_loader = if [ -z "$(DESTDIR)" ] && [ "$$(id -u) $$(uname)" = "0 Linux" ]; then ldconfig || true; fi

$(BUILD)/gereplay.pc: packaging/gereplay.pc.in FORCE
	@mkdir -p $(@D) && rm -f $@
	@sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' \
		-e 's|@LIBS@|$(strip $(LIBS)) $(SNAPPY_RUNTIME)|' $< >$@

install: all library $(BUILD)/gereplay.pc
	$(call installed_files,install_file)
	ln -sf $(SHARED) "$(DESTDIR)$(LIBDIR)/$(SHARED_LINK)"
	@$(refresh_loader)

uninstall:
	$(call installed_files,remove_file)
	rm -f "$(DESTDIR)$(LIBDIR)/$(SHARED_LINK)"
	@$(refresh_loader)

# The last commit, not the working tree.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=gereplay-$(VERSION)/ -o $(BUILD)/gereplay-$(VERSION).tar.gz HEAD

DEB_ROOT = $(abspath $(BUILD))/deb/debian/gereplay

deb:
	@scripts/need-packages build package
	rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR="$(DEB_ROOT)" PREFIX=/usr ZSHDIR=/usr/share/zsh/vendor-completions \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	scripts/make-deb $(BUILD)/deb $(VERSION) $(BUILD)

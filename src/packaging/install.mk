# Installing, and the Debian packages.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# Empty for a package; otherwise programs built with pkg-config find the library under any prefix.
PC_RPATH ?= -Wl,-rpath,$${libdir}

VERSION := $(shell sed -n 's/^.define WF_VERSION "\(.*\)"/\1/p' include/wireframe.h)
# Until 1.0, a minor version may change the binary interface.
SONAME := libwireframe.so.$(basename $(VERSION))
SHARED_LIBRARY := $(BUILD)/libwireframe.so.$(VERSION)
MAN_PAGE := $(BUILD)/wireframe.1
INSTALLABLE := $(PROGRAM) $(LIBRARY) $(SHARED_LIBRARY) $(MAN_PAGE)

PACKAGES_deb := dpkg-dev
PACKAGES_install-cad = $(PACKAGES_cad)
PACKAGES_deb-cad = $(PACKAGES_deb) $(PACKAGES_cad)
PACKAGES_install-test = $(PACKAGES_deb-cad) python3 curl git man-db pkgconf

.PHONY: install install-cad uninstall deb deb-cad install-test

# So that `sudo make install` after `make` leaves no files of root's in build/.
all: $(INSTALLABLE)

$(SHARED_LIBRARY): $(CORE_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -fno-lto -shared -Wl,-soname,$(SONAME) $^ $(CORE_LIBS) -o $@

# The options come from the program's own help, so that the two cannot disagree.
$(MAN_PAGE): src/packaging/wireframe.1.in src/packaging/help_to_man.sed $(PROGRAM)
	$(PROGRAM) serve --help >$@.serve
	$(PROGRAM) render --help >$@.render
	sed -i -n -E -f src/packaging/help_to_man.sed $@.serve $@.render
	sed -e 's/@VERSION@/$(VERSION)/' -e '/^@SERVE@/r $@.serve' -e '/^@RENDER@/r $@.render' \
		-e '/^@/d' $< >$@
	rm $@.serve $@.render

INSTALLED_PREFIX = "$(DESTDIR)$(PREFIX)"
INSTALLED_LIBDIR = "$(DESTDIR)$(LIBDIR)"
# See src/core/read/convert/locate.c.
INSTALLED_CONVERTERS = $(INSTALLED_PREFIX)/libexec/wireframe

install: $(INSTALLABLE) ## install under PREFIX (/usr/local), within DESTDIR
	install -D $(PROGRAM) -t $(INSTALLED_PREFIX)/bin
	install -D $(DRACO_CONVERTER) -t $(INSTALLED_CONVERTERS)
	install -D -m 644 src/packaging/credits.txt -t $(INSTALLED_PREFIX)/share/doc/wireframe
	install -D -m 644 include/wireframe.h -t $(INSTALLED_PREFIX)/include
	install -D -m 644 $(MAN_PAGE) -t $(INSTALLED_PREFIX)/share/man/man1
	install -D -m 644 $(LIBRARY) $(SHARED_LIBRARY) -t $(INSTALLED_LIBDIR)
	ln -sf $(notdir $(SHARED_LIBRARY)) $(INSTALLED_LIBDIR)/$(SONAME)
	ln -sf $(SONAME) $(INSTALLED_LIBDIR)/libwireframe.so
	install -D -m 644 src/packaging/wireframe.pc.in $(INSTALLED_LIBDIR)/pkgconfig/wireframe.pc
	sed -i -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
		-e 's|@RPATH@|$(PC_RPATH)|; s|@LIBS@|$(CORE_LIBS)|' $(INSTALLED_LIBDIR)/pkgconfig/wireframe.pc

install-cad: $(CAD_CONVERTERS) ## install the add-on for STEP and IGES in the same way
	install -D $^ -t $(INSTALLED_CONVERTERS)

uninstall: ## remove what install and install-cad put there
	rm -f $(addprefix $(INSTALLED_PREFIX)/,bin/wireframe include/wireframe.h \
		share/man/man1/wireframe.1 share/doc/wireframe/credits.txt)
	rm -f $(addprefix $(INSTALLED_CONVERTERS)/,$(notdir $(DRACO_CONVERTER) $(CAD_CONVERTERS)))
	rm -f $(addprefix $(INSTALLED_LIBDIR)/,$(notdir $(LIBRARY) $(SHARED_LIBRARY)) $(SONAME) \
		libwireframe.so pkgconfig/wireframe.pc)

deb: $(INSTALLABLE) ## build a Debian package into build/
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr PC_RPATH= \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	src/packaging/make_deb.sh wireframe $(BUILD)/deb $(VERSION) $(BUILD)

deb-cad: $(CAD_CONVERTERS) ## build the add-on's package, wireframe-cad, into build/
	rm -rf $(BUILD)/deb-cad
	$(MAKE) install-cad DESTDIR=$(BUILD)/deb-cad/root PREFIX=/usr
	install -m 644 "$$($(CXX) -print-file-name=libstdc++.so.6)" $(BUILD)/deb-cad/root/usr/libexec/wireframe
	src/packaging/make_deb.sh wireframe-cad $(BUILD)/deb-cad $(VERSION) $(BUILD)

install-test: | $(AFTER_DEPS) ## install and package a fresh clone of HEAD, and try the results
	tests/install/run.sh

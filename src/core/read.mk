# meshopt-compressed glTF.
PACKAGES += libmeshoptimizer-dev
CORE_LIBS += -lmeshoptimizer

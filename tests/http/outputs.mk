# Other programs that read and draw our PDF and DXF.
PACKAGES_test += qpdf poppler-utils python3-ezdxf

# The HTML report's parts, which are built into the program, and the readers that test the reports.

$(foreach variant,host sanitized fuzz,$(BUILD)/objects/$(variant)/host/report/html.o): \
	$(wildcard host/report/html/*)

TEST_PACKAGES += python3-junitparser cmark-gfm
SLOW_PACKAGES += chromium chromium-driver python3-selenium time

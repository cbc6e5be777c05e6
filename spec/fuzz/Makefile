# Builds a fuzz target against a build of Boceto. From the top of the checkout:
#   make -f spec/fuzz/Makefile BUILD=FOLDER OUT=FOLDER OUT/TARGET
# With MAIN= and CFLAGS=-fsanitize=fuzzer it is a fuzzer, and otherwise it replays files.
MAIN = replay
VPATH = spec/fuzz spec/fuzz/targets
CPPFLAGS = -std=c11 -Wall -Wextra -D_XOPEN_SOURCE=700 -Icore -Icore/include \
  $(shell pkg-config --cflags lua5.4) -DMODULES='"$(BUILD)/lib/lua/5.4/?.so"'
LDLIBS = $(shell pkg-config --libs libxml-2.0 libutf8proc lua5.4) -lstemmer -lm
common = $(patsubst %,$(OUT)/%.o,check game $(MAIN))
core = $(BUILD)/lib/libboceto.a $(BUILD)/lib/libboceto_live.a $(BUILD)/lib/libboceto_runtime.a

.SECONDARY:

$(OUT)/%.o: %.c fuzz.h scripted.h $(core)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

ifndef MAIN
$(OUT)/behaviour: $(OUT)/mutate_xml.o
$(OUT)/program $(OUT)/snapshot $(OUT)/index: $(OUT)/mutate_numbers.o
endif

$(OUT)/%: $(OUT)/%.o $(common) $(core)
	$(CC) $(CFLAGS) -rdynamic $(filter %.o,$^) $(core) $(LDLIBS) -o $@

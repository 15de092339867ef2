/* Times training in FANN: fann_peer DATA RULE EPOCHS SIZE...
   Prints the CPU seconds per epoch. */
#include <floatfann.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(int argc, char **argv) {
    unsigned int sizes[8], layers = argc - 4;
    int epochs = atoi(argv[3]);
    for (unsigned int i = 0; i < layers; i++) sizes[i] = atoi(argv[4 + i]);

    struct fann *net = fann_create_standard_array(layers, sizes);
    struct fann_train_data *data = fann_read_train_from_file(argv[1]);
    fann_set_activation_function_hidden(net, FANN_SIGMOID);
    fann_set_activation_function_output(net, FANN_SIGMOID);
    fann_set_training_algorithm(net, strcmp(argv[2], "Rprop") ? FANN_TRAIN_INCREMENTAL : FANN_TRAIN_RPROP);
    fann_set_train_error_function(net, FANN_ERRORFUNC_LINEAR);
    fann_set_learning_rate(net, 0.2f);
    fann_randomize_weights(net, -0.3f, 0.3f);

    clock_t start = clock();
    for (int epoch = 0; epoch < epochs; epoch++) fann_train_epoch(net, data);
    printf("%g\n", (double)(clock() - start) / CLOCKS_PER_SEC / epochs);
    return 0;
}

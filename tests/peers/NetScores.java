// Prints the outputs that BBTools computes for each row, which its trainer does not: NetScores.java ROWS NET...

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import ml.CellNet;
import ml.CellNetParser;

class NetScores {
    public static void main(String[] paths) throws Exception {
        for (String path : Arrays.copyOfRange(paths, 1, paths.length)) {
            CellNet net = CellNetParser.load(path);
            for (String line : Files.readAllLines(Path.of(paths[0]))) {
                if (line.startsWith("#")) continue;
                String[] cells = line.split("\t");
                float[] inputs = new float[net.numInputs()];
                for (int at = 0; at < inputs.length; at++) inputs[at] = Float.parseFloat(cells[at]);
                net.applyInput(inputs).feedForward();
                for (float output : net.getOutput()) System.out.println(output);
            }
        }
    }
}
